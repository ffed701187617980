#pragma once

// A run at another tick rate.

#include <span>

#include "surefoot/harness/repair.hpp"

namespace surefoot::repairing {

/// `inputs`, with each hold as long in seconds as it was, and at least one tick. Holds also end at
/// each of `intent`'s lines. The result has one edit, of the kind `kRescale`.
[[nodiscard]] Repair rescaled(std::span<const Input> inputs, std::span<const Expectation> intent,
                              int from_rate, int to_rate);

/// What the recorded run would have been on the ticks of `scale`.
[[nodiscard]] Trace rescaled(const Roles& roles, const Trace& recorded, const Repair& scale);

/// Takes a repair of the inputs of `scale`, and tells it in the ticks of the recorded run.
[[nodiscard]] Repair in_recorded_ticks(Repair repair, const Repair& scale);

}  // namespace surefoot::repairing
