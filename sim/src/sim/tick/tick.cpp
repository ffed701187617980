#include "sim/tick/tick.hpp"

#include <algorithm>
#include <array>

#include "sim/collision/displace.hpp"
#include "sim/tick/controllers.hpp"
#include "sim/tick/hazards.hpp"

namespace surefoot {
namespace {

// How far below all geometry the head may get.
constexpr double kVoidDepth = 256;

// `less` is the button for the negative direction, and the one after it is for the positive.
double tilt(Input input, Simulator::Button less, Simulator::Axis axis) {
  static constexpr std::array<double, 4> kTilts{0, -1, 1, 0};
  const double keys = kTilts[(input.buttons >> less) & 3U];
  if (input.axes[axis] == 0) [[likely]]
    return keys;
  return std::clamp(keys + input.axis(axis), -1.0, 1.0);
}

Wish read_wish(const State& state, Input input) {
  if (state.hurt_ticks > 0) [[unlikely]]
    return {};
  const Input pressed{input.buttons & ~state.buttons};
  const Input released{state.buttons & ~input.buttons};
  return {.move = {tilt(input, Simulator::kLeft, Simulator::kX),
                   tilt(input, Simulator::kUp, Simulator::kY)},
          .jump_held = input.held(Simulator::kJump),
          .jump_pressed = pressed.held(Simulator::kJump),
          .jump_released = released.held(Simulator::kJump),
          .attack_pressed = pressed.held(Simulator::kAttack)};
}

bool below_everything(const Body& body, const World& world) {
  return body.position.y - world.rules.hull.height >= world.geometry.bottom() + kVoidDepth;
}

bool fell_to_death(const State& state, const World& world) {
  const Body& body = state.body;
  const Rules& rules = world.rules;
  if (rules.controller != Controller::kSideView) return false;
  const double limit = rules.side.lethal_fall_speed;
  return below_everything(body, world) || (limit > 0 && body.velocity.y > limit && !state.climbing);
}

bool on_foot(const State& state, const Rules& rules) {
  return state.body.on_floor || rules.controller == Controller::kTopDown;
}

// Whether a velocity or an input has a part that is walking.
bool walks(Vec2 v, const Rules& rules) {
  return v.x != 0 || (rules.controller == Controller::kTopDown && v.y != 0);
}

void step_foot(State& state, const Rules& rules) {
  state.events |= Events::kFootstep;
  state.footstep_ticks = whole(rules.common.footstep_ticks);
}

void pace_footsteps(State& state, const Wish& wish, const Rules& rules) {
  count_down(state.footstep_ticks);
  if (state.footstep_ticks == 0 && on_foot(state, rules) && walks(wish.move, rules)) {
    step_foot(state, rules);
  }
}

Animation choose_animation(const State& state, const Wish& wish, const Rules& rules) {
  if (state.dead) return Animation::kDie;
  if (state.finished) return Animation::kIdle;
  if (state.hurt_ticks > 0) return Animation::kHit;
  if (state.attack_ticks > 0) return Animation::kSlash;
  if (!on_foot(state, rules) && !state.climbing) return Animation::kJump;
  if (state.climbing && wish.move.y != 0) return Animation::kClimb;
  return walks(rules.runs_from_input ? wish.move : state.body.velocity, rules) ? Animation::kRun
                                                                               : Animation::kIdle;
}

bool may_meet_platform(const Body& body, const World& world) {
  return !world.geometry.platforms().empty() &&
         (!world.rules.slide.early_outs ||
          world.scene.near_moving(padded(world.rules.hull.bounds(body.position), 1)));
}

void move(State& state, const Wish& wish, const World& world) {
  const Rules& rules = world.rules;
  Displaced displaced;
  if (may_meet_platform(state.body, world)) {
    displaced = move_with_platforms(state.body, rules.slide.obstacles, world.scene);
    if (displaced.crushed) return die(state);
  }
  if (rules.controller == Controller::kTopDown) return step_top_down(state, wish, world);
  step_side_view(state, wish, world);
  if (displaced.ride && !state.body.on_floor && !state.climbing) {
    inherit_velocity(state.body, *displaced.ride * rules.common.tick_rate);
  }
}

void face(State& state, double steer) {
  if (steer != 0) state.facing = steer > 0 ? 1 : -1;
}

void end_tick(State& state, Vec2 start, const Wish& wish, const World& world) {
  if (!state.dead && world.geometry.has_zones()) touch_zones(state, start, world);
  if (!state.dead && !state.finished && fell_to_death(state, world)) die(state);
  state.animation = choose_animation(state, wish, world.rules);
}

[[gnu::noinline, gnu::flatten]] void full_tick(State& state, Input input, const World& world) {
  state.events = 0;
  if (state.dead || state.finished) return;
  const Wish wish = read_wish(state, input);
  state.buttons = input.buttons;
  face(state, wish.move.x);

  const Vec2 start = state.body.position;
  move(state, wish, world);
  if (state.hurt_ticks == 0 && !state.dead) pace_footsteps(state, wish, world.rules);
  count_down(state.hurt_ticks);
  if (!state.dead && (wish.attack_pressed || state.attack_ticks > 0 || state.waves_flying > 0)) {
    attack(state, wish, world);
  }
  end_tick(state, start, wish, world);
}

// Whether the fast path will do, as in nine ticks out of ten: the character only runs, stands or
// falls, and no action begins.
bool is_quiet(const State& state, Input input, const World& world) {
  constexpr std::uint32_t kActions = 1U << Simulator::kJump | 1U << Simulator::kAttack;
  constexpr std::uint32_t kClimbs = 1U << Simulator::kUp | 1U << Simulator::kDown;
  const std::uint32_t begins =
      ((input.buttons ^ state.buttons) & kActions) | (input.buttons & kClimbs);
  const std::int32_t timers =
      state.buffer_ticks | state.wall_lock_ticks | state.hurt_ticks | state.attack_ticks;
  return world.rules.has_quiet_ticks && begins == 0 && input.axes[Simulator::kY] == 0 &&
         timers == 0 &&
         !(state.climbing || state.leaving_ladder || state.release_due || state.dead ||
           state.finished || state.waves_flying > 0) &&
         !may_meet_platform(state.body, world);
}

// `full_tick` without all that `is_quiet` rules out. A new rule goes into both, or makes a tick not
// quiet.
void quiet_tick(State& state, Input input, const World& world) {
  const Rules& rules = world.rules;
  const Body& body = state.body;
  const double steer = tilt(input, Simulator::kLeft, Simulator::kX);
  const Vec2 start = body.position;
  state.events = 0;
  state.buttons = input.buttons;
  face(state, steer);
  run_and_fall(state, steer, world);
  count_down(state.footstep_ticks);
  if (state.footstep_ticks == 0 && body.on_floor && steer != 0) step_foot(state, rules);
  if (world.geometry.has_zones() || below_everything(body, world)) {
    return end_tick(state, start, {.move = {steer, 0}}, world);
  }
  state.animation = !body.on_floor         ? Animation::kJump
                    : body.velocity.x != 0 ? Animation::kRun
                                           : Animation::kIdle;
}

}  // namespace

State spawn(Vec2 feet, const World& world) {
  const Rules& rules = world.rules;
  State state{.body = {.position = feet},
              .footstep_ticks = whole(rules.common.footstep_ticks),
              .health = whole(rules.common.health)};
  push_out(state.body, world.scene);
  if (rules.controller == Controller::kSideView &&
      snap_to_floor(state.body, 0, rules.slide, world.scene)) {
    state.coyote_ticks = whole(rules.side.coyote_ticks);
  }
  state.animation = choose_animation(state, {}, rules);
  return state;
}

void tick(State& state, Input input, const World& world) {
  if (is_quiet(state, input, world)) return quiet_tick(state, input, world);
  full_tick(state, input, world);
}

}  // namespace surefoot
