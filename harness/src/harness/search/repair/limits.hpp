// Some expectations say what the game must stop the player from doing: clearing a wall, finishing,
// surviving a fall. Bad play meets any of them, so a repair must not be the reason that one holds.
#pragma once

#include <span>
#include <vector>

#include "harness/run/compare/predicate.hpp"
#include "surefoot/replays/trace.hpp"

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

}  // namespace surefoot::repairing
