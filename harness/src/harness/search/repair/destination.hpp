// Whether an intent says where a run must get. Where it doesn't, doing less would meet it.
#pragma once

#include <cstdint>
#include <span>

#include "surefoot/replays/script.hpp"

namespace surefoot::repairing {

/// Whether some expectation asks for what isn't true at the start of `run`.
[[nodiscard]] bool asks_for_a_change(std::span<const Expectation> intent, const Trace& run);

/// The recorded tick up to which the run is on its way to the finish, or to a place that it doesn't
/// start in. 0 if it never is. An exact position is a measurement, and not a destination.
[[nodiscard]] std::uint64_t destination_tick(const Roles& roles,
                                             std::span<const Expectation> intent, const Trace& run);

/// Whether `repaired` gets as far to each side as `failed` did, up to its death. In a run that
/// never stands, as one seen from above, up and down count too.
[[nodiscard]] bool gets_as_far(const Roles& roles, const Trace& repaired, const Trace& failed);

}  // namespace surefoot::repairing
