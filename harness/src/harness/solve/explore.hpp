#pragma once

#include "harness/solve/quest.hpp"

namespace surefoot::solver {

/// Searches, from a prefix that neither dies nor arrives, until it arrives or has spent the budget.
/// A route ends on the tick of its arrival, and may meander. `Solution::end` is left unset.
[[nodiscard]] Solution explore(const Quest& quest);

}  // namespace surefoot::solver
