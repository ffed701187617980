#pragma once

// What became of a plan, in a player's words.

#include <span>
#include <vector>

#include "harness/search/repair/plan.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot::repairing {

/// In the order of their ticks. `recorded` are the inputs that the plan was made from.
[[nodiscard]] std::vector<Edit> list_edits(const GameInfo& game, const Plan& plan,
                                           std::span<const Input> recorded);

}  // namespace surefoot::repairing
