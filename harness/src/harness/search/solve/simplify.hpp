#pragma once

#include <cstdint>
#include <vector>

#include "harness/search/solve/route_problem.hpp"

namespace surefoot::solver {

/// Takes detours, needless presses and changes of direction out of `route`, which still arrives on
/// its last tick and keeps its prefix.
void simplify(const RouteProblem& problem, std::vector<Input>& route, const Budget& budget);

}  // namespace surefoot::solver
