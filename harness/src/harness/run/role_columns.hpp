#pragma once

// Reading the fields that a game gave roles to.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "harness/engines/predicate.hpp"
#include "surefoot/core/game.hpp"

namespace surefoot {

enum class GameRole : std::uint8_t { kPosition, kOnFloor, kFinished, kJump };

/// Throws `Error`, naming `command` and the role, if the game leaves one of them empty.
void require_roles(const GameInfo& game, std::string_view command,
                   std::initializer_list<GameRole> roles);

/// The number of the jump button, if the game names one.
[[nodiscard]] std::optional<std::size_t> jump_button(const GameInfo& game);

/// A role that the fields lack reads as 0 or false.
class RoleColumns {
 public:
  RoleColumns(const Roles& roles, std::span<const Field> fields);

  [[nodiscard]] Vec2 position(Row row) const { return {value(row, x_), value(row, y_)}; }
  [[nodiscard]] bool on_floor(Row row) const { return value(row, on_floor_) != 0; }
  /// In a game with no floor, the player always does.
  [[nodiscard]] bool stands(Row row) const { return !on_floor_ || on_floor(row); }
  [[nodiscard]] bool dead(Row row) const { return value(row, dead_) != 0; }
  [[nodiscard]] bool finished(Row row) const { return value(row, finished_) != 0; }

  /// The columns that the members above read.
  [[nodiscard]] std::vector<std::size_t> all() const;

 private:
  using Column = std::optional<std::size_t>;

  static double value(Row row, Column column) { return column ? row[*column] : 0; }

  Column x_, y_, on_floor_, dead_, finished_;
};

}  // namespace surefoot
