#pragma once

#include "sim/tick/wish.hpp"
#include "sim/tick/world.hpp"

namespace surefoot {

/// A stick must tilt this far up or down to catch a ladder or drop through a floor, or running
/// would do that by accident.
inline constexpr double kDeliberateTilt = 0.5;

[[nodiscard]] bool touches_ladder(const Body& body, const World& world);

/// Grabs, holds or lets go of a ladder. If the character is on one, makes this tick's move and
/// returns true.
bool climb(State& state, const Wish& wish, const World& world);

}  // namespace surefoot
