#pragma once

// Hazards, goals, health and the attack: what both controllers share.

#include "sim/tick/wish.hpp"
#include "sim/tick/world.hpp"

namespace surefoot {

void die(State& state);

/// Starts a slash if one is pressed, and flies the waves.
void attack(State& state, const Wish& wish, const World& world);

/// As `touch_zones`, where the scene covers that way.
void touch_near_zones(State& state, Vec2 start, const World& world);

/// Applies the hazards and goals that the body touched on its way from `start`.
inline void touch_zones(State& state, Vec2 start, const World& world) {
  world.scene.cover(world.rules.hull.swept_bounds(start, state.body.position));
  if (world.geometry.near_hazards().empty() && world.geometry.near_goals().empty()) return;
  touch_near_zones(state, start, world);
}

[[nodiscard]] bool is_broken(const State& state, const HazardArea& area);
[[nodiscard]] Hull wave_hull(const Rules& rules);

}  // namespace surefoot
