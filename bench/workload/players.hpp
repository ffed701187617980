#pragma once

// Scripted runs that are less tidy than the solver's, for measuring repairs.

#include <cstdint>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot::workload {

/// Ledges with `jumps` gaps between them, and a goal. A jump takes about 120 ticks.
[[nodiscard]] Level generate_gaps(std::size_t jumps, std::uint64_t seed);

/// A run over such a level that hesitates, steps back, and holds each jump for another length.
/// Empty if it found no way.
[[nodiscard]] std::vector<Input> play_gaps(const GameType& game, const Setup& setup,
                                           const Level& level, std::uint64_t seed);

}  // namespace surefoot::workload
