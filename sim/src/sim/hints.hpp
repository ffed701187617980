#pragma once

#include "sim/level/level_geometry.hpp"
#include "sim/tuning/rules.hpp"

namespace surefoot {

/// Only the moves that can make a difference in this level.
[[nodiscard]] SearchHints hints_for(const LevelGeometry& geometry, const Rules& rules);

}  // namespace surefoot
