// From a place on a map to a short run that shows it.
#pragma once

#include <functional>
#include <vector>

#include "harness/search/explore/exploration.hpp"
#include "harness/search/explore/traps.hpp"

namespace surefoot::mapping {

// Each of these spends up to `ticks` on simplifying its route, and then plays that on a fresh game.
// They change the problem's goal, and drop every mark.

/// `route` ends on a row of which `wanted` is true.
[[nodiscard]] Finding show_event(solver::RouteProblem& problem, std::vector<Input> route,
                                 const std::function<bool(Row)>& wanted, std::uint64_t ticks);
[[nodiscard]] Finding show_ground(solver::RouteProblem& problem, const Map& map,
                                  const std::vector<PlaceId>& places, std::uint64_t ticks);
[[nodiscard]] Finding show_trap(solver::RouteProblem& problem, const Map& map, const Trap& trap,
                                std::uint64_t ticks);
[[nodiscard]] Finding show_endless_fall(solver::RouteProblem& problem, std::vector<Input> route);

}  // namespace surefoot::mapping
