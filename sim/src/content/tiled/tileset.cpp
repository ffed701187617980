#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "content/tiled/object.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::tiled {
namespace {

constexpr auto kMaxSide = static_cast<std::int64_t>(kMaxCoordinate);

Vec2 alignment_of(const Node& tileset) {
  static const std::vector<std::string> kNames = {"topleft",    "top",    "topright",
                                                  "left",       "center", "right",
                                                  "bottomleft", "bottom", "bottomright"};
  std::string name = tileset.text("objectalignment");
  if (name.empty() || name == "unspecified") name = "bottomleft";
  const auto found = std::ranges::find(kNames, name);
  if (found == kNames.end()) {
    throw Error(tileset.place(), fmt::format("the object alignment '{}' isn't supported; {}", name,
                                             suggest(name, kNames)));
  }
  const auto column = (found - kNames.begin()) % 3;
  const auto row = (found - kNames.begin()) / 3;
  return Vec2{static_cast<double>(column), static_cast<double>(row)} * 0.5;
}

SourceTile read_tile(const Node& node, Vec2 usual_size, MapLimits& limits, Warnings& warnings) {
  SourceTile tile{.labels = node.labels(), .size = usual_size};
  if (const std::optional<Vec2> image = node.image_size()) {
    const Vec2 size = node.pair("width", "height", *image);
    if (size.x >= 1 && size.y >= 1) {
      tile.size = size;
    } else {
      warnings.push_back(
          fmt::format("{}: the tile's image has no size, so the tileset's is used; "
                      "save the tileset again in Tiled",
                      node.place()));
    }
  }
  if (const std::unique_ptr<Node> group = node.child("objectgroup")) {
    // Before Tiled 1.1, properties could be set on this group. The tile's own win.
    tile.labels.properties.merge(group->labels().properties);
    group->for_each("object", [&](const Node& child) {
      const Object object = read_object(child, {}, {});
      if (object.form == Form::kText) return;
      MapObject part = to_map_object(object, child, {});
      limits.objects.add(1, part.place);
      limits.bytes.add(sizeof(TileShape) + bytes_in(part.labels) + bytes_in(part.outline),
                       part.place);
      tile.shapes.push_back({std::move(part.labels), std::move(part.outline)});
    });
  }
  limits.bytes.add(sizeof(tile) + bytes_in(tile.labels), node.place());
  return tile;
}

}  // namespace

Tileset read_tileset(const Node& node, MapLimits& limits, Warnings& warnings) {
  Tileset tileset;
  // An empty collection has tiles of no size.
  const auto side = [&](const char* key) {
    return static_cast<double>(node.integer(key, node.image_size() ? 1 : 0, kMaxSide));
  };
  tileset.plain.size = {std::max(1.0, side("tilewidth")), std::max(1.0, side("tileheight"))};
  if (const std::unique_ptr<Node> offset = node.child("tileoffset")) {
    tileset.offset = offset->pair("x", "y");
  }
  tileset.alignment = alignment_of(node);
  tileset.fills_cell = node.text("tilerendersize") == "grid";
  tileset.keeps_aspect = node.text("fillmode") == "preserve-aspect-fit";

  node.for_each("tile", [&](const Node& tile) {
    const auto id = static_cast<std::uint32_t>(tile.integer("id", 0, kIdBits));
    tileset.listed[id] = read_tile(tile, tileset.plain.size, limits, warnings);
    if (tile.image_size()) tileset.is_collection = true;
  });
  return tileset;
}

TileRef find_tile(const Tilesets& tilesets, std::uint32_t gid, const Node& user) {
  gid &= kIdBits;
  if (const auto after = tilesets.upper_bound(gid); after != tilesets.begin()) {
    const auto& [first_gid, tileset] = *std::prev(after);
    const auto listed = tileset->listed.find(gid - first_gid);
    if (listed != tileset->listed.end()) return {tileset.get(), &listed->second};
    if (!tileset->is_collection) return {tileset.get(), &tileset->plain};
  }
  throw Error(user.place(), fmt::format("the tile with gid {} is in no tileset; erase it in Tiled, "
                                        "or add its tileset",
                                        gid));
}

}  // namespace surefoot::tiled
