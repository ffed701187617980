#pragma once

// An `expect` that pins a number, which the retune itself has changed. No timing can mend that.

#include <optional>
#include <span>

#include "surefoot/harness/intent.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot::repairing {

/// The changed tuning value whose old number a failure asks for, and whose new one it met, with or
/// without a sign.
[[nodiscard]] std::optional<ValueChange> pinned_value(const GameInfo& game, const Setup& before,
                                                      const Setup& today,
                                                      std::span<const Field> fields,
                                                      const IntentFailure& failure);

/// Whether a failure asks for an exact number, and met one that is only a little off. The height
/// of some ground, or an outcome, is no such number: missing those is real trouble.
[[nodiscard]] bool pins_a_nearby_number(const Roles& roles, const Trace& recorded,
                                        const Trace& today, const IntentFailure& failure);

}  // namespace surefoot::repairing
