#pragma once

#include <set>
#include <vector>

#include "harness/search/explore/mapper.hpp"

namespace surefoot::mapping {

struct Trap {
  /// The ground that the player can still move over.
  std::vector<PlaceId> places{};
  std::set<Cell> cells{};
  /// A state in the middle of it, from which a search found no way out.
  StateId state = 0;
};

struct Traps {
  std::vector<Trap> confirmed{};
  /// What cut short a search for a way out, or that of the ground to which one led.
  Limit limit = Limit::kNone;
};

/// Searches hard from each place that has no way to death or the goal on the map. A way out that
/// this finds is added to the map. `mapper` is the map's.
[[nodiscard]] Traps find_traps(const solver::RouteProblem& problem, Map& map, Mapper& mapper,
                               const Budget& budget);

struct Escape {
  /// From tick 0, to death, the goal, or ground outside the trap.
  std::optional<std::vector<Input>> route{};
  Limit limit = Limit::kNone;
};

/// Searches from the cursor's state, which is at `moment` and inside the trap.
[[nodiscard]] Escape find_escape(const solver::RouteProblem& problem, const Variants& variants,
                                 const Trap& trap, const Moment& moment, const Budget& budget,
                                 double effort);

/// The one that is in the middle from left to right. There must be one.
[[nodiscard]] PlaceId middle_of(const Map& map, std::vector<PlaceId> places);

}  // namespace surefoot::mapping
