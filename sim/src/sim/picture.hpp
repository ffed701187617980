#pragma once

#include "sim/tuning/rules.hpp"

namespace surefoot {

/// What can't move or break.
void draw_scenery(Level level, Drawing& drawing);

/// Platforms, breakable hazards, the character and its waves.
void draw_actors(const State& state, const LevelGeometry& geometry, const Rules& rules,
                 Drawing& drawing);

}  // namespace surefoot
