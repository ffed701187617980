#include "sim/tick/hazards.hpp"

#include <algorithm>
#include <cmath>

#include "sim/level/shape.hpp"

namespace surefoot {
namespace {

constexpr double kWaveWidth = 8;

// Where a hull is, and how it got there if it may have passed right through something.
struct Movement {
  Hull hull;
  Vec2 end;
  Vec2 leap{};
};

Movement movement_of(const Hull& hull, Vec2 start, Vec2 end) {
  const Vec2 move = end - start;
  const bool leaps = std::abs(move.x) > 2 * hull.half_width || std::abs(move.y) > hull.height;
  return {hull, end, leaps ? move : Vec2{}};
}

bool touches(const Movement& movement, const Piece& piece) {
  if (penetrates(movement.hull, movement.end, piece)) return true;
  if (movement.leap == Vec2{}) return false;
  return static_cast<bool>(
      find_impact(movement.hull, movement.end - movement.leap, movement.leap, piece));
}

bool touches(const Movement& movement, const HazardArea& area) {
  if (!overlap(movement.hull.swept_bounds(movement.end - movement.leap, movement.end),
               area.bounds)) {
    return false;
  }
  return encloses(area.hazard->shape, movement.hull.centre(movement.end)) ||
         std::any_of(area.outline.begin(), area.outline.end(),
                     [&](const Piece& piece) { return touches(movement, piece); });
}

void stop(State& state) {
  state.body.velocity = {};
  state.body.inherited_vx = 0;
  state.damping = {};
  state.climbing = false;
}

void take_hit(State& state, std::uint32_t damage, const Rules& rules) {
  if (damage >= static_cast<std::uint32_t>(state.health)) return die(state);
  state.health -= static_cast<std::int32_t>(damage);
  state.events |= Events::kHurt;
  state.hurt_ticks = whole(rules.common.hurt_ticks);
  state.attack_ticks = 0;
  state.coyote_ticks = 0;
  state.buffer_ticks = 0;
  state.release_due = false;
  stop(state);
  state.body.velocity.x = unsigned_zero(-state.facing * rules.common.knockback_speed);
  if (rules.controller == Controller::kSideView) {
    state.body.velocity.y = unsigned_zero(-rules.side.knockback_lift);
  }
}

void touch_hazards(State& state, Vec2 start, const Movement& movement, const World& world) {
  const auto hazards = world.geometry.near_hazards();
  std::uint32_t damage = 0;
  for (const HazardArea* area : hazards) {
    if (!touches(movement, *area) || is_broken(state, *area)) continue;
    if (area->hazard->damage == 0) return die(state);
    damage = std::max(damage, area->hazard->damage);
  }
  if (damage == 0) return;
  // Being hurt gives no invulnerability, but one unbroken touch is one hit while the hurt lasts.
  const bool same_touch = std::any_of(hazards.begin(), hazards.end(), [&](const HazardArea* area) {
    return touches(Movement{movement.hull, start}, *area) && !is_broken(state, *area);
  });
  if (!same_touch || state.hurt_ticks == 0) take_hit(state, damage, world.rules);
}

void launch_wave(State& state, const Rules& rules) {
  Wave& oldest =
      *std::min_element(state.waves.begin(), state.waves.end(),
                        [](const Wave& a, const Wave& b) { return a.ticks_left < b.ticks_left; });
  oldest = {state.body.position + Vec2{state.facing * rules.common.wave_offset, 0},
            whole(rules.common.wave_ticks), state.facing};
}

void fly_waves(State& state, const World& world) {
  state.waves_flying = 0;
  for (Wave& wave : state.waves) {
    if (wave.ticks_left == 0) continue;
    const Vec2 start = wave.position;
    wave.position.x += wave.direction * world.rules.common.wave_speed * world.rules.dt;
    const Movement movement = movement_of(wave_hull(world.rules), start, wave.position);
    for (const HazardArea* area : world.geometry.breakables()) {
      if (is_broken(state, *area) || !touches(movement, *area)) continue;
      state.broken[area->bit / 64] |= std::uint64_t{1} << (area->bit % 64);
      ++state.hazards_broken;
    }
    if (--wave.ticks_left > 0) ++state.waves_flying;
  }
}

}  // namespace

void die(State& state) {
  state.dead = true;
  state.health = 0;
  state.events |= Events::kDeath;
  stop(state);
}

void attack(State& state, const Wish& wish, const World& world) {
  count_down(state.attack_ticks);
  const bool starts = wish.presses(Simulator::kAttack) && state.attack_ticks == 0;
  if (starts) {
    state.attack_ticks = whole(world.rules.common.attack_ticks);
    state.events |= Events::kAttack;
    launch_wave(state, world.rules);
  }
  if (starts || state.waves_flying > 0) fly_waves(state, world);
}

void touch_near_zones(State& state, Vec2 start, const World& world) {
  const Movement movement = movement_of(world.rules.hull, start, state.body.position);
  touch_hazards(state, start, movement, world);
  if (state.dead) return;
  for (const Rect& goal : world.geometry.near_goals()) {
    if (!touches(movement, Piece{.bounds = goal})) continue;
    state.finished = true;
    state.events |= Events::kFinish;
    stop(state);
  }
}

bool is_broken(const State& state, const HazardArea& area) {
  return area.hazard->breakable && ((state.broken[area.bit / 64] >> (area.bit % 64)) & 1U) != 0;
}

Hull wave_hull(const Rules& rules) { return Hull::box(kWaveWidth, rules.hull.height); }

}  // namespace surefoot
