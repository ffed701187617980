#pragma once

// The fields that hold what a run has kept and gained, such as health, coins, keys or the room.
// Games don't say which those are, so they are told by how they change.

#include <vector>

#include "surefoot/harness/repair.hpp"

namespace surefoot {

/// Those that have no role, hold round numbers, change seldom, and are neither a clock nor a state
/// that comes and goes.
[[nodiscard]] std::vector<std::size_t> lasting_columns(const Roles& roles, const Trace& run);

/// The fields that are lasting in both runs, and that start alike but end differently.
[[nodiscard]] std::vector<OutcomeChange> changed_outcomes(const Roles& roles, const Trace& before,
                                                          const Trace& after);

}  // namespace surefoot
