// Not for users to include: `content/builtin_game.hpp` brings it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

inline constexpr std::size_t kMaxBreakableHazards = 256;

/// A polygon, which may be concave, or an open line.
struct Shape {
  std::vector<Vec2> points{};
  bool closed = true;

  /// A rectangle of no width or height is a line.
  [[nodiscard]] static Shape of(const Rect& rect);

  friend bool operator==(const Shape&, const Shape&) = default;
};

[[nodiscard]] Rect bounds_of(const Shape& shape);

/// Without repeated points; a polygon with no area becomes a line. Throws `Error` at `place` if no
/// length is left, or a coordinate is beyond `kMaxCoordinate`.
[[nodiscard]] Shape cleaned(Shape shape, const std::string& place);

struct Solid {
  Shape shape{};
  /// Solid from above only.
  bool one_way = false;
  bool ice = false;
  /// Offsets. It travels along them and back at `speed` px/s, for ever, from tick 0.
  std::vector<Vec2> path{};
  double speed = 0;

  friend bool operator==(const Solid&, const Solid&) = default;
};

struct Hazard {
  Shape shape{};
  /// 0 kills at a touch.
  std::uint32_t damage = 0;
  bool breakable = false;

  friend bool operator==(const Hazard&, const Hazard&) = default;
};

/// A level of the built-in game, whichever file it came from.
struct Level {
  /// The feet.
  std::optional<Vec2> spawn{};
  std::vector<Solid> solids{};
  std::vector<Rect> ladders{};
  std::vector<Hazard> hazards{};
  std::vector<Rect> goals{};

  friend bool operator==(const Level&, const Level&) = default;
};

/// The bytes of `Setup::level`, the same on every machine. Nothing is checked until they are
/// decoded.
[[nodiscard]] std::string encode_level(const Level& level);

/// Throws `Error` for bytes that aren't a valid level.
[[nodiscard]] Level decode_level(std::string_view bytes);

}  // namespace surefoot
