#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "harness/run/cursor.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/search/solve/moves.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot::solver {

using Row = std::span<const double>;

/// What became of a run of ticks.
struct Outcome {
  enum Kind : std::uint8_t { kGoesOn, kDied, kArrived };
  Kind kind = kGoesOn;
  /// Up to and with the tick that ended it.
  std::size_t ticks = 0;
};

/// What is searched for, and all that is known of the level beforehand.
struct RouteProblem {
  const GameType& game;
  const Setup& setup;
  const SolveOptions& options;
  std::size_t row_width;
  RoleColumns columns;
  Moves moves;
  /// Where to head for. May be empty.
  std::vector<Rect> goals;
  /// All beyond it counts as its edge, so that an endless fall or plain isn't endlessly new.
  Rect bounds;
  std::uint64_t period;
  /// The fewest ticks for which a person can hold a key: 4, at 60 a second.
  std::size_t shortest_hold;

  /// `rows` holds any number of rows.
  [[nodiscard]] Outcome outcome_of(std::span<const double> rows) const;
  [[nodiscard]] Row row(std::span<const double> rows, std::size_t index) const {
    return rows.subspan(index * row_width, row_width);
  }
  /// In a straight line, to the nearest goal. 0 if there is none.
  [[nodiscard]] double distance_to_goal(Vec2 position) const;
};

/// Starts a game to ask it. The arguments must outlive the result.
[[nodiscard]] RouteProblem make_problem(const GameType& game, const Setup& setup,
                               const SolveOptions& options);

/// Plays the prefix on a new cursor, and marks its end.
[[nodiscard]] Cursor::Mark mark_start(const RouteProblem& problem, Cursor& cursor);

/// The hinted goals, or else the drawn ones.
[[nodiscard]] std::vector<Rect> goals_of(const Instance& game);

}  // namespace surefoot::solver
