#pragma once

#include <vector>

#include "harness/search/search.hpp"
#include "harness/search/solve/moves.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot::solver {

/// What is searched for, and all that is known of the level beforehand.
struct RouteProblem {
  /// The search must be at tick 0. Both must outlive the problem.
  RouteProblem(Search& of_search, const SolveOptions& options,
               std::span<const KnownHold> known_run);

  /// Goes to the end of the prefix, drops every mark, and marks that.
  [[nodiscard]] Cursor::Mark mark_start() const;
  [[nodiscard]] Row row(std::span<const double> rows, std::size_t index) const {
    return rows.subspan(index * row_width, row_width);
  }
  [[nodiscard]] Vec2 position(Row row) const { return goal.columns().position(row); }
  /// In a straight line, to the nearest of `targets`. 0 if there is none.
  [[nodiscard]] double distance_to_goal(Vec2 position) const;

  Search& search;
  std::span<const Input> prefix;
  std::span<const KnownHold> known;
  std::size_t row_width;
  Goal goal;
  SearchHints hints;
  Moves moves;
  /// Where to head for. May be empty.
  std::vector<Rect> targets;
  /// All beyond it counts as its edge, so that an endless fall or plain isn't endlessly new.
  Rect bounds;
  /// The fewest ticks for which a person can hold a key: 4, at 60 a second.
  std::size_t shortest_hold;
};

/// The hinted goals, or else the drawn ones.
[[nodiscard]] std::vector<Rect> goals_of(const Instance& game);

/// Searches, from a prefix that neither dies nor arrives, until it arrives or has spent the budget.
/// A route ends on the tick of its arrival, and may meander. Only `found` and `inputs` are set.
[[nodiscard]] Solution explore(const RouteProblem& problem, const Budget& budget);

/// Takes detours, needless presses and changes of direction out of `route`, which still arrives on
/// its last tick and keeps its prefix.
void simplify(const RouteProblem& problem, std::vector<Input>& route, const Budget& budget);

/// `solve`, as a part of another search. It heeds that search's limits, and not those of `options`.
/// Half of its attempts imitate the `known` run, if there is one.
[[nodiscard]] Solution find_route(Search& search, const SolveOptions& options, const Budget& budget,
                                  std::span<const KnownHold> known = {});

}  // namespace surefoot::solver
