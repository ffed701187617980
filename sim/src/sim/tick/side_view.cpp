#include <cmath>
#include <utility>

#include "sim/exact_math.hpp"
#include "sim/tick/controllers.hpp"
#include "sim/tick/ladders.hpp"

namespace surefoot {
namespace {

double approach(double value, double target, double most) {
  return greater(value - most, lesser(value + most, target));
}

void run(Body& body, double steer, bool grounded, const Rules& rules) {
  const SideViewTuning& tuning = rules.side;
  double& vx = body.velocity.x;
  const double target = unsigned_zero(rules.common.max_speed * steer);
  if (body.floor.ice && steer == 0) {
    vx = approach(vx, 0, tuning.ice_friction * rules.dt);
  } else if (rules.run_style == RunStyle::kAccelerate) {
    const RunSteps& steps = grounded ? rules.ground_steps : rules.air_steps;
    vx = approach(vx, target,
                  steer == 0       ? steps.friction
                  : steer * vx < 0 ? steps.turn
                                   : steps.acceleration);
  } else if (rules.run_style == RunStyle::kEase) {
    vx += (grounded ? tuning.ease : tuning.air_ease) * (target - vx);
    if (std::abs(target - vx) < kNegligibleSpeed) vx = target;
  } else {
    vx = target;
  }
}

void apply_gravity(Body& body, double steer, const Rules& rules) {
  const SideViewTuning& tuning = rules.side;
  double& vy = body.velocity.y;
  double gain = vy > 0 ? rules.fall_step : rules.gravity_step;
  if (rules.lighter_at_apex && !body.on_floor && std::abs(vy) < tuning.apex_speed) {
    gain *= tuning.apex_multiplier;
  }
  vy = lesser(vy + gain, rules.max_fall_speed);
  if (rules.slides_on_walls && body.wall_side * steer > 0) {
    vy = lesser(vy, tuning.wall_slide_speed);
  }
}

void take_off(State& state, double speed, std::uint16_t event, const Wish& wish) {
  state.body.velocity.y = unsigned_zero(-speed);
  state.events |= event;
  state.coyote_ticks = 0;
  state.buffer_ticks = 0;
  state.release_due = !wish.holds(Simulator::kJump);
}

// The first that applies: drop through, ground jump, wall jump, air jump, remember the press.
void try_jump(State& state, const Wish& wish, const World& world) {
  const Rules& rules = world.rules;
  const SideViewTuning& tuning = rules.side;
  Body& body = state.body;
  if (wish.y() >= kDeliberateTilt && drop_through(body, rules.slide, world.scene)) {
    state.coyote_ticks = 0;
    state.buffer_ticks = 0;
    return;
  }
  if (body.on_floor || state.coyote_ticks > 0 || (state.climbing && rules.grabs_on_input)) {
    take_off(state, tuning.jump_speed, Events::kJump, wish);
    state.leaving_ladder = rules.grabs_on_input && touches_ladder(body, world);
    state.climbing = false;
    return;
  }
  const int wall = tuning.wall_jump_speed > 0 ? wall_beside(body, rules.slide, world.scene) : 0;
  if (wall != 0) {
    take_off(state, tuning.wall_jump_speed, Events::kWallJump, wish);
    body.velocity.x = unsigned_zero(-wall * tuning.wall_jump_push);
    body.inherited_vx = 0;
    state.wall_lock_ticks = whole(tuning.wall_lock_ticks);
  } else if (!wish.presses(Simulator::kJump)) {
    count_down(state.buffer_ticks);
  } else if (state.air_jumps_used < whole(tuning.air_jumps)) {
    ++state.air_jumps_used;
    const double speed = tuning.air_jump_speed > 0 ? tuning.air_jump_speed : tuning.jump_speed;
    take_off(state, speed, Events::kAirJump, wish);
  } else {
    state.buffer_ticks = whole(tuning.buffer_ticks);
  }
}

void cut_jump(State& state, const SideViewTuning& tuning) {
  double& vy = state.body.velocity.y;
  if (vy >= 0) return;
  const bool stops = tuning.air_release_stops != 0 && state.air_jumps_used > 0;
  vy = stops ? 0 : unsigned_zero(vy * tuning.jump_cut);
  if (tuning.release_speed > 0) vy = greater(vy, -tuning.release_speed);
}

[[gnu::noinline]] void use_jump_button(State& state, const Wish& wish, const World& world) {
  const bool released =
      (std::exchange(state.release_due, false) || wish.changes(Simulator::kJump)) &&
      !wish.holds(Simulator::kJump);
  if (wish.presses(Simulator::kJump) || state.buffer_ticks > 0) try_jump(state, wish, world);
  if (released) cut_jump(state, world.rules.side);
}

void touch_down(State& state, bool was_grounded, const Rules& rules) {
  if (!was_grounded) state.events |= Events::kLand;
  state.coyote_ticks = whole(rules.side.coyote_ticks);
  state.wall_lock_ticks = 0;
  state.air_jumps_used = 0;
}

void step(State& state, const Wish& wish, const World& world, bool grounded, bool busy) {
  const Rules& rules = world.rules;
  Body& body = state.body;
  if (!busy || (state.wall_lock_ticks == 0 && state.hurt_ticks == 0)) {
    run(body, wish.x(), grounded, rules);
  } else {
    count_down(state.wall_lock_ticks);
  }
  const bool gravity_last = busy && rules.gravity_last;
  // Before the jump, so that the take-off tick moves at the full speed.
  if (!grounded && !gravity_last) apply_gravity(body, wish.x(), rules);
  if (busy && (wish.changes(Simulator::kJump) || state.buffer_ticks > 0 || state.release_due)) {
    use_jump_button(state, wish, world);
  }
  if (gravity_last) apply_gravity(body, wish.x(), rules);
  if (!grounded) count_down(state.coyote_ticks);

  if (!(busy && world.geometry.has_ladders() && climb(state, wish, world))) {
    slide(body, rules.dt, rules.slide, world.scene);
  }
  if (body.on_floor) touch_down(state, grounded, rules);
}

}  // namespace

void step_side_view(State& state, const Wish& wish, const World& world, bool busy) {
  // Inlined twice, so that no rule has to test this again.
  if (state.body.on_floor) return step(state, wish, world, true, busy);
  step(state, wish, world, false, busy);
}

}  // namespace surefoot
