// The steps of a repair, in their order. Each has a source file of its own.
#pragma once

#include <optional>

#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// How many times the search may widen where it is stuck.
inline constexpr std::size_t kMostWidenings = 3;

/// Makes each change of input where the recorded run did, and moves presses only as needed. It
/// takes few ticks, and gives a plan that needs no polish. If it fails, the plan is left unedited.
[[nodiscard]] bool follow_route(PlanPlayer& player);

/// Edits the segments from `from` up to `end` as little as it can. Returns the number of the first
/// segment that no attempt got through, or `end`; those before it have the best attempt's lengths.
[[nodiscard]] std::size_t retime(PlanPlayer& player, const PlanPoint& from, std::size_t widenings,
                                 std::size_t end);

/// Replaces segments around `stuck`, as few as it can, and retimes the rest. Returns where the new
/// plan is stuck, as `retime` does; or nothing, with the plan as it was, if it got no further.
[[nodiscard]] std::optional<std::size_t> reroute(RepairTask& task, Plan& plan, std::size_t stuck);

// These three make a plan that keeps its intent into one that a person could play. Each leaves it
// keeping the intent, and stops where its budget runs out.

/// Takes back each edit that the intent can do without.
void undo_needless_edits(PlanPlayer& player);

/// The smallest edit only just works, so this moves each a little further into its window.
void ease_edits(PlanPlayer& player);

/// Widens the windows of jumps that have become narrow, and moves presses away from their edges.
void centre_jumps(PlanPlayer& player);

/// What became of a plan, in the order of the ticks. `recorded` are the inputs that the plan was
/// made from.
[[nodiscard]] std::vector<Edit> list_edits(const GameInfo& game, const Plan& plan,
                                           std::span<const Input> recorded);

}  // namespace surefoot::repairing
