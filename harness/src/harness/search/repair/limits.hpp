// Some expectations say what the game must stop the player from doing: clearing a wall, finishing,
// surviving a fall. Bad play meets any of them, so a repair must not be the reason that one holds.
#pragma once

#include <span>
#include <vector>

#include "harness/run/compare/predicate.hpp"
#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

[[nodiscard]] bool same_predicate(const Predicate& a, const Predicate& b);

/// In pixels. A rounder or narrower body stands this much further without having passed anything.
inline constexpr double kLimitMargin = 4;

/// An expectation, and a way of failing it that means that the player got too far.
struct Limit {
  enum class Kind : std::uint8_t {
    kCertain,
    /// It may name a hazard instead, as `never events has hurt` does.
    kUnlessAHazard,
    /// Only if a jump takes the run further, and without that jump the expectation is met.
    kIfAJumpBreaksIt,
  };

  const Expectation* expectation = nullptr;
  Predicate predicate{};
  Kind kind = Kind::kCertain;
  /// A failure counts only on a tick where this holds.
  std::optional<Predicate> provided{};
  /// The recorded tick after which it no longer matters.
  std::uint64_t due = UINT64_MAX;
  /// It is inferred from a wall that stopped the recorded run.
  bool is_wall = false;
};

/// `today` is what `inputs` do now, and `recorded`, which may be null, what they did. The results
/// point into `intent`.
[[nodiscard]] std::vector<Limit> find_limits(const GameInfo& game,
                                             std::span<const Expectation> intent,
                                             std::span<const Input> inputs, const Trace& today,
                                             const Trace* recorded);

/// The first certain limit that `attempt` passes.
[[nodiscard]] std::optional<Impasse> limit_passed(RepairTask& task, const Repair& attempt,
                                                  std::vector<Limit> limits);

/// Takes a plan that keeps the intent, and its `run`. Gives a limit that is passed by one of the
/// earlier `attempts`, by the plan with its edits undone from some segment on, or by the plan with
/// one jump a little sooner or later.
[[nodiscard]] std::optional<Impasse> limit_passed_nearby(RepairTask& task, const Plan& plan,
                                                         const Trace& run,
                                                         std::span<const Repair> attempts,
                                                         std::vector<Limit> limits);

}  // namespace surefoot::repairing
