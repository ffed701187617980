#pragma once

// Where a long run can be repaired in parts, because the repair can rejoin the recorded run there.

#include <span>
#include <vector>

#include "harness/search/repair/plan.hpp"

namespace surefoot::repairing {

/// In the order of their ticks, none at the run's start or end. `path` follows `recorded`, and
/// `fields` are today's. Footholds are inferred only if no checkpoint is `stated`.
[[nodiscard]] std::vector<Checkpoint> find_checkpoints(const Roles& roles, const Trace& recorded,
                                                       std::span<const RunState> path,
                                                       std::span<const Field> fields, double stride,
                                                       std::span<const std::uint64_t> stated);

}  // namespace surefoot::repairing
