#pragma once

// What a row of fields says about the character.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"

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

/// Reads the game's roles, and the fields named `vx`, `vy`, `facing`, `animation`, `health`,
/// `events`, `on_wall` and `on_ceiling`.
class PoseReader {
 public:
  using Row = std::span<const double>;

  PoseReader(const Roles& roles, std::vector<Field> fields, int tick_rate);

  /// `before` is the row of the tick before, or empty. It stands in for missing fields.
  [[nodiscard]] Pose read(std::uint64_t tick, Row row, Row before = {}) const;

 private:
  [[nodiscard]] std::optional<double> value(Row row, const std::string& field) const;
  [[nodiscard]] bool flag(Row row, const std::string& field) const;
  [[nodiscard]] std::optional<Vec2> point(Row row, const std::string& x,
                                          const std::string& y) const;
  [[nodiscard]] std::vector<std::string> events(const Pose& pose, Row row, Row before) const;

  Roles roles_;
  std::vector<Field> fields_;
  int tick_rate_;
};

}  // namespace surefoot::viewer
