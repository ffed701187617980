#pragma once

// What a row of fields says about the character.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/engines/predicate.hpp"
#include "surefoot/core/any_game.hpp"

namespace surefoot::viewer {

/// Whatever the game has no field for is absent, empty, false or 0.
struct Pose {
  std::uint64_t tick = 0;
  std::optional<Vec2> feet{};
  /// Pixels a second.
  std::optional<Vec2> velocity{};
  /// -1 for left and 1 for right.
  int facing = 0;
  std::string animation{};
  std::optional<double> health{};
  /// Those of this tick. A game without the field gets `jump`, `land`, `death` and `finish` from
  /// the changes in its flags.
  std::vector<std::string> events{};
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
  bool dead = false;
  bool finished = false;
};

[[nodiscard]] std::vector<double> present_row(const Instance& game);

/// Reads the game's roles, and the fields named `vx`, `vy`, `facing`, `animation`, `health`,
/// `events`, `on_wall` and `on_ceiling`. `before` is the row of the tick before, or empty. It
/// stands in for missing fields.
[[nodiscard]] Pose read_pose(const Roles& roles, std::span<const Field> fields, int tick_rate,
                             std::uint64_t tick, Row row, Row before = {});

}  // namespace surefoot::viewer
