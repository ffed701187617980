#pragma once

// Searching afresh for the part of a plan that no timing gets through.

#include <cstddef>
#include <optional>

#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// Replaces segments around `stuck`, as few as it can, and retimes the rest. Returns where the new
/// plan is stuck, as `retime` does; or nothing, with the plan as it was, if it got no further.
[[nodiscard]] std::optional<std::size_t> reroute(RepairTask& task, Plan& plan, std::size_t stuck);

}  // namespace surefoot::repairing
