#include <fmt/core.h>

#include <algorithm>
#include <cmath>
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

/// Old files give no count, and Tiled itself goes by the image. With neither, any id will do.
std::uint32_t count_tiles(const Node& tileset, Vec2 tile) {
  auto count = static_cast<double>(tileset.integer("tilecount", 0, kIdBits));
  const Vec2 image = tileset.image_size().value_or(Vec2{});
  if (image.x > 0 && image.y > 0) {
    const auto margin = static_cast<double>(tileset.integer("margin", 0, kMaxSide));
    const auto spacing = static_cast<double>(tileset.integer("spacing", 0, kMaxSide));
    const auto fitting = [&](double whole, double part) {
      return std::max(0.0, std::floor((whole - margin + spacing) / (part + spacing)));
    };
    count = std::max(count, fitting(image.x, tile.x) * fitting(image.y, tile.y));
  }
  return count > 0 && count < kIdBits ? static_cast<std::uint32_t>(count) : kIdBits;
}

SourceTile read_tile(const Node& node, Vec2 usual_size, Warnings& warnings) {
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
    group->for_each("object", [&](const Node& child) {
      const Object object = read_object(child, {}, {});
      if (object.form == Form::kText) return;
      MapObject part = to_map_object(object, child, {});
      tile.shapes.push_back({std::move(part.labels), std::move(part.outline)});
    });
  }
  return tile;
}

}  // namespace

Tileset read_tileset(const Node& node, Warnings& warnings) {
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

  bool is_collection = false;
  node.for_each("tile", [&](const Node& tile) {
    const auto id = static_cast<std::uint32_t>(tile.integer("id", 0, kIdBits));
    tileset.listed[id] = read_tile(tile, tileset.plain.size, warnings);
    is_collection = is_collection || tile.image_size().has_value();
  });
  if (!is_collection) tileset.count = count_tiles(node, tileset.plain.size);
  return tileset;
}

TileRef find_tile(const Tilesets& tilesets, std::uint32_t gid, const Node& user) {
  gid &= kIdBits;
  if (const auto after = tilesets.upper_bound(gid); after != tilesets.begin()) {
    const auto& [first_gid, tileset] = *std::prev(after);
    const auto listed = tileset->listed.find(gid - first_gid);
    if (listed != tileset->listed.end()) return {tileset.get(), &listed->second};
    if (gid - first_gid < tileset->count) return {tileset.get(), &tileset->plain};
  }
  throw Error(user.place(), fmt::format("the tile with gid {} is in no tileset; erase it in Tiled, "
                                        "or add its tileset",
                                        gid));
}

}  // namespace surefoot::tiled
