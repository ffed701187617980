#pragma once

#include "sim/tuning/rules.hpp"

namespace surefoot {

/// A speed that eases towards a target arrives from this near. The tail would otherwise end in
/// denormal numbers, which some machines flush to zero.
inline constexpr double kNegligibleSpeed = 1e-9;

/// Each sets the body's velocity from the wish, and moves it.
void step_side_view(State& state, const Wish& wish, const World& world);
void step_top_down(State& state, const Wish& wish, const World& world);

/// What `step_side_view` does in a quiet tick under `Rules::has_quiet_ticks`.
void run_and_fall(State& state, double steer, const World& world);

}  // namespace surefoot
