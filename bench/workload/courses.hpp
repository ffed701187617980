#pragma once

// Obstacle courses and retunes, for measuring repairs. A seed gives the same on every machine.

#include <cstdint>

#include "surefoot/core/game.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot::workload {

/// From left to right over a pit: six gaps, a slope, a ladder and a moving platform, in any order.
[[nodiscard]] Level generate_course(std::uint64_t seed);

/// One to three of the run, jump, gravity and ladder values, each changed by up to 10%.
[[nodiscard]] Params generate_retune(Params params, std::uint64_t seed);

}  // namespace surefoot::workload
