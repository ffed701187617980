#pragma once

#include "sim/tuning/rules.hpp"

namespace surefoot {

/// The state of tick 0.
[[nodiscard]] State spawn(Vec2 feet, const World& world);

/// One tick. The world's moving pieces are already where it leaves them.
void tick(State& state, Input input, const World& world);

}  // namespace surefoot
