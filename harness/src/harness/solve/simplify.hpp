#pragma once

#include <cstdint>
#include <vector>

#include "harness/solve/quest.hpp"

namespace surefoot::solver {

/// Takes detours, needless presses and changes of direction out of `route`, which still arrives on
/// its last tick and keeps its prefix. Stops after about `budget` ticks, and returns those it
/// spent.
std::uint64_t simplify(const Quest& quest, std::vector<Input>& route, std::uint64_t budget);

}  // namespace surefoot::solver
