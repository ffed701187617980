// Some expectations say what the game must stop the player from doing: clearing a wall, finishing,
// surviving a fall. Bad play meets any of them, so a repair must not be the reason that one holds.
#pragma once

#include <span>
#include <vector>

#include "harness/run/compare/predicate.hpp"
#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// An expectation, and a way of failing it that means that the player got too far.
struct Limit {
  const Expectation* expectation = nullptr;
  Predicate predicate{};
  /// A failure counts only on a tick where all of these hold.
  std::vector<Predicate> provided{};
  /// It may name a hazard instead, as `never events has hurt` does. Only playing can tell.
  bool may_be_a_hazard = false;
};

/// `today` is what `inputs` do now, and `recorded`, which may be null, what they did. The results
/// point into `intent`.
[[nodiscard]] std::vector<Limit> find_limits(const GameInfo& game,
                                             std::span<const Expectation> intent,
                                             std::span<const Input> inputs, const Trace& today,
                                             const Trace* recorded);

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
