#pragma once

// Repairing a plan from checkpoint to checkpoint, so that the cost grows with its length.

#include <vector>

#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

struct PartsRequest {
  /// May be null.
  const Trace* recorded = nullptr;
  /// Only a run that is on its way somewhere may take a new route: see `destination_tick`.
  std::uint64_t destination_tick = 0;
};

struct PartsResult {
  /// The first segment that nothing got through, or the number of segments.
  std::size_t reached = 0;
  /// The recorded tick at which that segment's part begins.
  std::size_t part_start = 0;
  /// Each run of which a new route replaced a stretch.
  std::vector<Repair> replaced{};
};

/// Edits and polishes `plan`. It leaves the task's cursor wherever the last part did.
[[nodiscard]] PartsResult repair_parts(RepairTask& task, Plan& plan, const PartsRequest& request);

}  // namespace surefoot::repairing
