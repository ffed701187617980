#pragma once

#include "harness/search/solve/route_problem.hpp"

namespace surefoot::solver {

/// Searches, from a prefix that neither dies nor arrives, until it arrives or has spent the budget.
/// A route ends on the tick of its arrival, and may meander. Only `found` and `inputs` are set.
[[nodiscard]] Solution explore(const RouteProblem& problem, const Budget& budget);

}  // namespace surefoot::solver
