#pragma once

// An editor's map with its format taken off: all is decoded and in pixels, and nothing has a role
// yet.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "surefoot/sim/level.hpp"

namespace surefoot {

/// What the designer called something. Roles are guessed from this alone.
struct Labels {
  std::string name{};
  /// Tiled's class or type; LDtk's enum tags and entity tags.
  std::vector<std::string> classes{};
  /// Values as text: `true`, `1.5`. A reference to another object is its `MapObject::id`.
  std::map<std::string, std::string> properties{};
  /// The properties that are references. One of LDtk's may hold several ids, joined by commas.
  std::set<std::string> references{};
  /// LDtk's identifiers say what a thing is. Tiled's names only tell things of a class apart.
  bool name_is_type = false;
};

/// One of a tile's own collision shapes.
struct TileShape {
  Labels labels{};
  Shape shape{};
};

/// A tile as it sits in a cell, flipped and turned. Coordinates start at the cell's top left.
struct Tile {
  Labels labels{};
  /// The room that its picture takes, which may be more than the cell.
  Rect box{};
  std::vector<TileShape> shapes{};
};

/// A rectangle of cells, row by row. Each is an index in `MapLayer::tiles` plus one, or 0 if empty.
struct Chunk {
  std::int32_t column = 0;
  std::int32_t row = 0;
  std::int32_t columns = 0;
  std::int32_t rows = 0;
  std::vector<std::uint32_t> cells{};
};

/// In level coordinates, with rotation and every offset applied.
struct MapObject {
  /// Its own, over those of its template and its tile.
  Labels labels{};
  std::string id{};
  /// For messages: "file:line", or the file and the object's id.
  std::string place{};
  /// A point object has one point. An ellipse is a polygon.
  Shape outline{};
  bool is_tile = false;
  /// LDtk's. A path leads to an entity, and never along its outline.
  bool is_entity = false;
  /// A tile object's own collision shapes.
  std::vector<TileShape> shapes{};
  /// LDtk's point fields, by name, at the centres of their cells.
  std::map<std::string, std::vector<Vec2>> points{};
};

enum class LayerKind : std::uint8_t { kTiles, kIntGrid, kObjects, kImage };

struct MapLayer {
  LayerKind kind = LayerKind::kTiles;
  Labels labels{};
  /// The groups around it, from the nearest outwards.
  std::vector<Labels> groups{};
  bool visible = true;

  /// The top left of cell (0, 0), and a cell's size.
  Vec2 origin{};
  Vec2 cell_size{};
  /// Each different tile once. An IntGrid value is a tile named by its identifier, if it has one,
  /// with its number as the property `value`.
  std::vector<Tile> tiles{};
  /// They overlap where tiles are stacked.
  std::vector<Chunk> chunks{};

  std::vector<MapObject> objects{};
};

struct Map {
  /// Back to front, with groups flattened.
  std::vector<MapLayer> layers{};
  /// In a file of several levels: its name, and whether the file's bare path means it.
  std::string name{};
  bool is_first = true;
};

}  // namespace surefoot
