#include "sim/tick/tick.hpp"

#include <algorithm>
#include <array>

#include "sim/collision/displace.hpp"
#include "sim/tick/controllers.hpp"
#include "sim/tick/perils.hpp"

namespace surefoot {
namespace {

// How far below all geometry the head may get.
constexpr double kVoidDepth = 256;

// `less` and the button after it pull opposite ways.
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

bool fell_to_death(const State& state, const World& world) {
  const Body& body = state.body;
  const Rules& rules = world.rules;
  if (rules.controller != Controller::kSideView) return false;
  const double limit = rules.side.lethal_fall_speed;
  return body.position.y - rules.hull.height >= world.stage.bottom() + kVoidDepth ||
         (limit > 0 && body.velocity.y > limit && !state.climbing);
}

bool on_foot(const State& state, const Rules& rules) {
  return state.body.on_floor || rules.controller == Controller::kTopDown;
}

// Whether a velocity or an input has a part that is walking.
bool walks(Vec2 v, const Rules& rules) {
  return v.x != 0 || (rules.controller == Controller::kTopDown && v.y != 0);
}

void pace_footsteps(State& state, const Wish& wish, const Rules& rules) {
  count_down(state.footstep_ticks);
  if (state.footstep_ticks == 0 && on_foot(state, rules) && walks(wish.move, rules)) {
    state.events |= Events::kFootstep;
    state.footstep_ticks = whole(rules.common.footstep_ticks);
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

void move(State& state, const Wish& wish, const World& world) {
  const Rules& rules = world.rules;
  Displaced displaced;
  if (!world.stage.platforms().empty() &&
      (!rules.slide.early_outs ||
       world.scene.near_moving(padded(rules.hull.bounds(state.body.position), 1)))) {
    displaced = move_with_platforms(state.body, rules.slide.obstacles, world.scene);
    if (displaced.crushed) return die(state);
  }
  if (rules.controller == Controller::kTopDown) return step_top_down(state, wish, world);
  step_side_view(state, wish, world);
  if (displaced.ride && !state.body.on_floor && !state.climbing) {
    inherit_velocity(state.body, *displaced.ride * rules.common.tick_rate);
  }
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
  state.events = 0;
  if (state.dead || state.finished) return;
  const Wish wish = read_wish(state, input);
  state.buttons = input.buttons;
  if (wish.move.x != 0) state.facing = wish.move.x > 0 ? 1 : -1;

  const Vec2 start = state.body.position;
  move(state, wish, world);
  if (state.hurt_ticks == 0 && !state.dead) pace_footsteps(state, wish, world.rules);
  count_down(state.hurt_ticks);
  if (!state.dead) {
    if (wish.attack_pressed || state.attack_ticks > 0 || state.waves_flying > 0) {
      attack(state, wish, world);
    }
    if (world.stage.has_zones()) touch_zones(state, start, world);
  }
  if (!state.dead && !state.finished && fell_to_death(state, world)) die(state);
  state.animation = choose_animation(state, wish, world.rules);
}

}  // namespace surefoot
