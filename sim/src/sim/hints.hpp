#pragma once

#include "sim/tuning/rules.hpp"

namespace surefoot {

/// Only the moves that can make a difference on this stage.
[[nodiscard]] SearchHints hints_for(const Stage& stage, const Rules& rules);

}  // namespace surefoot
