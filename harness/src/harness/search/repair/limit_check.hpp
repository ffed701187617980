// Whether a run keeps within its limits because the game stops it, or only by its timing.
#pragma once

#include <optional>
#include <vector>

#include "harness/search/repair/limits.hpp"
#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// Plays the plan as it is, and gives the first limit that it passes. Possible hazards don't count.
[[nodiscard]] std::optional<Impasse> limit_passed(RepairTask& task, const Plan& plan,
                                                  std::vector<Limit> limits);

/// Whether a limit is checked after that recorded tick. No new route may start there, as it could
/// leave out the very attempt that the limit is about.
[[nodiscard]] bool has_limit_after(std::span<const Limit> limits, std::uint64_t tick);

/// Takes a plan that keeps the intent, and its `run`. Gives a limit that is passed if the edits
/// from some segment on are undone, or if one jump comes a little sooner or later.
[[nodiscard]] std::optional<Impasse> limit_passed_nearby(RepairTask& task, const Plan& plan,
                                                         const Trace& run,
                                                         std::vector<Limit> limits);

}  // namespace surefoot::repairing
