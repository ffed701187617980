#pragma once

// Seeing take-offs and landings in any game, from its position and its on-the-ground flag.

#include "harness/run/role_columns.hpp"

namespace surefoot {

struct Motion {
  Vec2 position{};
  /// The last tick's displacement.
  Vec2 step{};
  bool on_floor = false;
  /// In the last tick.
  bool took_off = false;
  bool landed = false;
};

[[nodiscard]] inline Motion motion_at(const RoleColumns& columns, Row row) {
  return {.position = columns.position(row), .on_floor = columns.on_floor(row)};
}

/// A take-off is leaving the ground upwards, or an upward kick in the air.
[[nodiscard]] inline Motion moved(const Motion& before, const RoleColumns& columns, Row row) {
  // Rounding in a steady climb must not count as a kick.
  constexpr double kLeastKick = 1e-3;
  Motion now = motion_at(columns, row);
  now.step = now.position - before.position;
  const bool kicked = before.on_floor || now.step.y < before.step.y - kLeastKick;
  now.took_off = !now.on_floor && now.step.y < 0 && kicked;
  now.landed = now.on_floor && !before.on_floor;
  return now;
}

}  // namespace surefoot
