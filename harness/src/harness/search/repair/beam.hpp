#pragma once

// Choosing which of many half-played runs to go on with.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "harness/run/cursor.hpp"
#include "harness/search/repair/plan.hpp"

namespace surefoot::repairing {

/// A run up to the end of some segment.
struct Candidate {
  RunState state{};
  std::uint64_t tick = 0;
  /// The state before that segment, and the number of the candidate that led there.
  Cursor::Mark before = Cursor::kStart;
  std::uint32_t parent = 0;
  /// Of that segment.
  std::uint32_t length = 0;
  /// Of all its edits.
  std::uint32_t cost = 0;
  /// How far it is from the recorded run, in strides.
  double deviation = 0;
};

/// Up to `width` candidates, the most promising first. Half are those with the least cost and
/// deviation. The rest are spread over all states reached, since the cheap ones may all be doomed.
[[nodiscard]] std::vector<Candidate> select_beam(const std::vector<Candidate>& candidates,
                                                 std::size_t width, const Plan& plan);

}  // namespace surefoot::repairing
