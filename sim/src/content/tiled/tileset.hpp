#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "content/tiled/node.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::tiled {

/// A tile as its tileset describes it. Coordinates start at its picture's top left.
struct SourceTile {
  Labels labels{};
  Vec2 size{};
  std::vector<TileShape> shapes{};
};

struct Tileset {
  /// The ids below this exist even if not listed, and are `plain`. 0 for a collection of images.
  std::uint32_t count = 0;
  SourceTile plain{};
  std::map<std::uint32_t, SourceTile> listed{};

  Vec2 offset{};
  /// The point of a tile object that is at its position, as fractions of its size.
  Vec2 alignment{};
  bool fills_cell = false;
  bool keeps_aspect = false;
};

[[nodiscard]] Tileset read_tileset(const Node& node, Warnings& warnings);

struct TileRef {
  const Tileset* tileset = nullptr;
  const SourceTile* source = nullptr;
};

/// The tilesets of a map or a template, by their first gids.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

/// Ignores flip bits. Throws `Error` at the place of `user` if there is no such tile.
[[nodiscard]] TileRef find_tile(const Tilesets& tilesets, std::uint32_t gid, const Node& user);

}  // namespace surefoot::tiled
