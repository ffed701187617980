#pragma once

#include <cstdint>
#include <vector>

#include "harness/search/solve/route_problem.hpp"

namespace surefoot::solver {

/// Takes detours, needless presses and changes of direction out of `route`, which still arrives on
/// its last tick and keeps its prefix. Stops after about `budget` ticks, and returns those it
/// spent.
std::uint64_t simplify(const RouteProblem& problem, std::vector<Input>& route, std::uint64_t budget);

}  // namespace surefoot::solver
