#pragma once

// The search for new lengths of a plan's segments.

#include <cstddef>

#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// How many times the search may widen where it is stuck.
inline constexpr std::size_t kMostWidenings = 3;

/// Edits the segments from `from` on as little as it can. Returns the number of the first segment
/// that no attempt got through, or the number of segments; those before it have the best attempt's
/// lengths.
[[nodiscard]] std::size_t retime(PlanPlayer& player, const Checkpoint& from, std::size_t widenings);

}  // namespace surefoot::repairing
