#pragma once

// Levels that differ, and yet must play alike.

#include "properties/dice.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot::testing {

/// About x = 0.
[[nodiscard]] Level mirrored(Level level);
[[nodiscard]] State mirrored(State state);
[[nodiscard]] Input mirrored(Input input);

/// Without its moving platforms, and on a grid so fine that `cut_up` has nothing to round.
[[nodiscard]] Level made_still(Level level);

/// With two-way solids in pieces that cover the same ground.
[[nodiscard]] Level cut_up(Level level, Dice dice);

}  // namespace surefoot::testing
