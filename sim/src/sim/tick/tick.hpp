#pragma once

#include "sim/tick/world.hpp"

namespace surefoot {

/// The state of tick 0.
[[nodiscard]] State spawn(Vec2 feet, const World& world);

/// One tick. The geometry has already been set to it.
void tick(State& state, Input input, const World& world);

}  // namespace surefoot
