#pragma once

#include "sim/level/level_geometry.hpp"
#include "sim/tuning/rules.hpp"

namespace surefoot {

/// What can't move or break.
void draw_scenery(const Level& level, Drawing& drawing);
void draw_scenery(const LevelGeometry& geometry, Drawing& drawing);

/// Platforms, breakable hazards, the character and its waves.
void draw_actors(const State& state, const LevelGeometry& geometry, const Rules& rules,
                 Drawing& drawing);

}  // namespace surefoot
