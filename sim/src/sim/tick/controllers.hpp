#pragma once

#include "sim/tick/wish.hpp"
#include "sim/tick/world.hpp"

namespace surefoot {

/// A speed that eases towards a target arrives from this near. The tail would otherwise end in
/// denormal numbers, which some machines flush to zero.
inline constexpr double kNegligibleSpeed = 1e-9;

/// Each sets the body's velocity from the wish, and moves it. `tick.cpp` says what `busy` is.
void step_side_view(State& state, const Wish& wish, const World& world, bool busy);
void step_top_down(State& state, const Wish& wish, const World& world);

}  // namespace surefoot
