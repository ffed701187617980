#pragma once

// The search for new lengths of a plan's phrases.

#include <cstddef>

#include "harness/repair/rehearsal.hpp"

namespace surefoot::repairing {

/// How many times the search may widen where it is stuck.
inline constexpr std::size_t kMostWidenings = 3;

/// Edits the phrases from `from` on as little as it can. Returns the number of the first phrase
/// that no attempt got through, or the number of phrases; those before it have the best attempt's
/// lengths.
[[nodiscard]] std::size_t retime(Rehearsal& rehearsal, const Point& from, std::size_t widenings);

}  // namespace surefoot::repairing
