#pragma once

#include <cstdint>
#include <vector>

#include "content/tiled/tileset.hpp"

namespace surefoot::tiled {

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
