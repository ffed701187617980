#include "content/tiled/object.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "sim/exact_math.hpp"

namespace surefoot::tiled {
namespace {

/// How far the sides of a polygon may fall inside the curve that it stands for, in pixels.
constexpr double kCurveTolerance = 0.25;
constexpr double kFewestSidesPerQuarter = 4;
constexpr double kMostSidesPerQuarter = 64;

int sides_per_quarter(double radius) {
  // A chord across the angle a lies at most radius * a * a / 8 inside its arc.
  const double sides = std::numbers::pi / 2 * std::sqrt(radius / (8 * kCurveTolerance));
  return static_cast<int>(
      std::clamp(std::ceil(sides), kFewestSidesPerQuarter, kMostSidesPerQuarter));
}

/// Fills a box from (0, 0) to `size`. A box with no area is a line or a point.
Shape rectangle(Vec2 size) {
  if (size == Vec2{}) return {.points = {Vec2{}}, .closed = false};
  return Shape::of(Rect::spanning({}, size));
}

Shape rounded_box(Vec2 size, Vec2 radii) {
  if (size.x <= 0 || size.y <= 0) return rectangle(size);
  const Vec2 far = size - radii;
  const int sides = sides_per_quarter(std::max(radii.x, radii.y));
  Shape shape;
  shape.points.reserve(4 * static_cast<std::size_t>(sides + 1));
  double start = 0;
  for (const Vec2 centre : {far, Vec2{radii.x, far.y}, radii, Vec2{far.x, radii.y}}) {
    for (int side = 0; side <= sides; ++side) {
      const Vec2 direction = direction_of(start + 90.0 * side / sides);
      shape.points.push_back(centre + Vec2{direction.x * radii.x, direction.y * radii.y});
    }
    start += 90;
  }
  shape.points.erase(std::unique(shape.points.begin(), shape.points.end()), shape.points.end());
  if (shape.points.size() > 1 && shape.points.back() == shape.points.front()) {
    shape.points.pop_back();
  }
  return shape;
}

Vec2 transposed(Vec2 v) { return {v.y, v.x}; }

/// The largest size with the proportions of `picture` that fits in `room`.
Vec2 fitted(Vec2 picture, Vec2 room) {
  if (room.x * picture.y < room.y * picture.x) return {room.x, picture.y * room.x / picture.x};
  return {picture.x * room.y / picture.y, room.y};
}

/// Turns `shape` clockwise about (0, 0), then moves it to `position`.
Shape placed(Shape shape, double degrees, Vec2 position) {
  const Vec2 turn = direction_of(degrees);
  for (Vec2& point : shape.points) {
    point =
        position + Vec2{point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
  }
  return shape;
}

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
      return rounded_box(object.size, object.size * 0.5);
    case Form::kCapsule:
      return rounded_box(object.size, Vec2{0.5, 0.5} * std::min(object.size.x, object.size.y));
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
  labels.references.merge(tile.labels.references);
  return {.labels = std::move(labels),
          .outline = Shape::of(tile.box),
          .is_tile = true,
          .shapes = std::move(tile.shapes)};
}

}  // namespace

Tile drawn_tile(const TileRef& tile, std::uint32_t gid, Vec2 bottom_left, Vec2 size) {
  const Vec2 picture = tile.source->size;
  const Vec2 stretched = tile.tileset->keeps_aspect ? fitted(picture, size) : size;
  const auto scaled = [&](Vec2 v) {
    if (stretched == picture) return v;
    return Vec2{v.x * stretched.x / picture.x, v.y * stretched.y / picture.y};
  };
  const auto turned = [&](Vec2 v) { return (gid & kFlipDiagonally) != 0 ? transposed(v) : v; };

  const Vec2 room = turned(size);
  const Vec2 extent = turned(stretched);
  // Tiled scales a tileset's offset, but doesn't flip it.
  const Vec2 corner =
      bottom_left - Vec2{0, room.y} + (room - extent) * 0.5 + scaled(tile.tileset->offset);

  Tile drawn{tile.source->labels, Rect::spanning(corner, corner + extent), tile.source->shapes};
  for (TileShape& part : drawn.shapes) {
    for (Vec2& point : part.shape.points) {
      point = turned(scaled(point));
      if ((gid & kFlipHorizontally) != 0) point.x = extent.x - point.x;
      if ((gid & kFlipVertically) != 0) point.y = extent.y - point.y;
      point += corner;
    }
  }
  return drawn;
}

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
