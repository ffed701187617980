// Not for users to include: `sim/mover.hpp` brings it.
#pragma once

#include <cstdint>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

inline constexpr std::int32_t kNoPlatform = -1;

/// A box is flat on a ledge; a capsule rounds it.
enum class BodyShape : std::uint8_t { kBox, kCapsule };

/// What a piece of geometry is like to stand on.
struct Surface {
  /// The id of the moving platform that it belongs to. A `Mover`'s ids last for one move.
  std::int32_t platform = kNoPlatform;
  bool one_way = false;
  bool ice = false;
  bool ladder_top = false;

  friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

/// A character as the last move left it. Pixels and seconds, y down.
struct Body {
  /// The feet: the bottom centre.
  Vec2 position{};
  /// Its own; a platform that carries it adds to that.
  Vec2 velocity{};
  /// The horizontal speed of the platform that it took off from, until it lands or meets a wall.
  double inherited_vx = 0;
  /// Rise over run of the floor, without a sign.
  double floor_slope = 0;
  Surface floor{};
  bool on_floor = false;
  bool on_ceiling = false;
  /// -1 if the move met a wall on the left, 1 on the right, otherwise 0.
  std::int8_t wall_side = 0;

  friend constexpr bool operator==(const Body&, const Body&) = default;
};

}  // namespace surefoot
