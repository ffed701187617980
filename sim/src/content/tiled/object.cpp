#include "content/tiled/object.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "content/tiled/placement.hpp"

namespace surefoot::tiled {
namespace {

void read_form(const Node& node, Object& object) {
  for (const auto& [key, form] :
       {std::pair{"ellipse", Form::kEllipse}, std::pair{"capsule", Form::kCapsule},
        std::pair{"point", Form::kPoint}, std::pair{"text", Form::kText}}) {
    if (node.is_marked(key)) object.form = form;
  }
  for (const auto& [key, form] :
       {std::pair{"polygon", Form::kPolygon}, std::pair{"polyline", Form::kPolyline}}) {
    std::optional<std::vector<Vec2>> points = node.points(key);
    if (!points) continue;
    if (points->empty()) throw Error(node.place(), fmt::format("the {} has no points", key));
    object.form = form;
    object.points = std::move(*points);
  }
}

Shape outline_of(const Object& object) {
  switch (object.form) {
    case Form::kEllipse:
      return ellipse(object.size);
    case Form::kCapsule:
      return capsule(object.size);
    case Form::kPoint:
      return rectangle({});
    case Form::kPolygon:
      return {.points = object.points, .closed = true};
    case Form::kPolyline:
      return {.points = object.points, .closed = false};
    case Form::kRectangle:
    case Form::kText:
      break;
  }
  return rectangle(object.size);
}

MapObject tile_object(const Object& object) {
  const Vec2 natural = object.tile.source->size;
  const Vec2 size{object.size.x != 0 ? object.size.x : natural.x,
                  object.size.y != 0 ? object.size.y : natural.y};
  const Vec2 alignment = object.tile.tileset->alignment;
  const Vec2 bottom_left{-alignment.x * size.x, (1 - alignment.y) * size.y};
  Tile tile = drawn_tile(object.tile, object.gid, bottom_left, size);

  Labels labels = object.labels;
  if (labels.classes.empty()) labels.classes = std::move(tile.labels.classes);
  labels.properties.merge(tile.labels.properties);
  return {.labels = std::move(labels),
          .outline = Shape::of(tile.box),
          .is_tile = true,
          .shapes = std::move(tile.shapes)};
}

}  // namespace

Object read_object(const Node& node, Object base, const Tilesets& tilesets) {
  base.labels = node.labels(std::move(base.labels));
  base.size = node.pair("width", "height", base.size);
  check_in_range(base.size, node);
  base.rotation = node.number("rotation", base.rotation);
  read_form(node, base);
  const auto gid = static_cast<std::uint32_t>(node.integer("gid", 0, UINT32_MAX));
  if ((gid & kIdBits) != 0) {
    base.gid = gid;
    base.tile = find_tile(tilesets, gid, node);
  }
  return base;
}

MapObject to_map_object(const Object& object, const Node& node, Vec2 origin) {
  MapObject result = object.gid != 0
                         ? tile_object(object)
                         : MapObject{.labels = object.labels, .outline = outline_of(object)};
  result.id = node.text("id");
  result.place = node.place();

  const Vec2 position = origin + node.pair("x", "y");
  const auto put = [&](Shape& shape) {
    shape = placed(std::move(shape), object.rotation, position);
    for (const Vec2 point : shape.points) check_in_range(point, node);
  };
  put(result.outline);
  for (TileShape& part : result.shapes) put(part.shape);
  return result;
}

void check_in_range(Vec2 point, const Node& node) {
  if (std::abs(point.x) <= kMaxCoordinate && std::abs(point.y) <= kMaxCoordinate) return;
  throw Error(node.place(),
              "a coordinate is beyond the limit of 4,000,000 px; keep the level "
              "nearer to the origin");
}

}  // namespace surefoot::tiled
