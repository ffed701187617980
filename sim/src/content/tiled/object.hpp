#pragma once

// Tiled's tilesets and objects. Each can hold the other: a tile has collision shapes, and an object
// may be a tile.

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "content/maps/limits.hpp"
#include "content/tiled/node.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::tiled {

/// The top bits of a gid. The diagonal flip comes first.
inline constexpr std::uint32_t kFlipHorizontally = 0x8000'0000;
inline constexpr std::uint32_t kFlipVertically = 0x4000'0000;
inline constexpr std::uint32_t kFlipDiagonally = 0x2000'0000;
/// What is left without them, and without a fourth that only hexagonal maps heed.
inline constexpr std::uint32_t kIdBits = 0x0FFF'FFFF;

/// A tile as its tileset describes it. Coordinates start at its picture's top left.
struct SourceTile {
  Labels labels{};
  Vec2 size{};
  std::vector<TileShape> shapes{};
};

struct Tileset {
  /// A collection of images lists all its tiles. In any other tileset, an id that isn't listed is
  /// `plain`, however high: Tiled goes by the image, which may have grown since the file was saved.
  bool is_collection = false;
  SourceTile plain{};
  std::map<std::uint32_t, SourceTile> listed{};

  Vec2 offset{};
  /// The point of a tile object that is at its position, as fractions of its size.
  Vec2 alignment{};
  bool fills_cell = false;
  bool keeps_aspect = false;
};

[[nodiscard]] Tileset read_tileset(const Node& node, MapLimits& limits, Warnings& warnings);

struct TileRef {
  const Tileset* tileset = nullptr;
  const SourceTile* source = nullptr;
};

/// The tilesets of a map or a template, by their first gids.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

/// Ignores flip bits. Throws `Error` at the place of `user` if there is no such tile.
[[nodiscard]] TileRef find_tile(const Tilesets& tilesets, std::uint32_t gid, const Node& user);

/// The tile drawn at `size` from the corner `bottom_left`, with the flips of `gid`.
[[nodiscard]] Tile drawn_tile(const TileRef& tile, std::uint32_t gid, Vec2 bottom_left, Vec2 size);

enum class Form : std::uint8_t {
  kRectangle,
  kEllipse,
  kCapsule,
  kPoint,
  kPolygon,
  kPolyline,
  kText
};

/// What an object can inherit from a template: all but its id and position.
struct Object {
  Labels labels{};
  Form form = Form::kRectangle;
  std::vector<Vec2> points{};
  Vec2 size{};
  double rotation = 0;
  /// For a tile object. The tile lives as long as its tileset.
  std::uint32_t gid = 0;
  TileRef tile{};
};

/// What `node` says, laid over `base`.
[[nodiscard]] Object read_object(const Node& node, Object base, const Tilesets& tilesets);

/// Puts `object` at the position of `node`, in a layer that starts at `origin`.
[[nodiscard]] MapObject to_map_object(const Object& object, const Node& node, Vec2 origin);

/// Throws `Error` at the place of `node` for a point beyond `kMaxCoordinate`.
void check_in_range(Vec2 point, const Node& node);

}  // namespace surefoot::tiled
