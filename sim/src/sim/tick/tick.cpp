#include "sim/tick/tick.hpp"

#include "sim/collision/displace.hpp"
#include "sim/tick/controllers.hpp"
#include "sim/tick/hazards.hpp"

namespace surefoot {
namespace {

// False in nine ticks out of ten: the character only runs, stands or falls, in a side view, and no
// action begins.
bool is_busy(const State& state, Input input, const Rules& rules) {
  constexpr std::uint32_t kActions = 1U << Simulator::kJump | 1U << Simulator::kAttack;
  constexpr std::uint32_t kClimbs = 1U << Simulator::kUp | 1U << Simulator::kDown;
  const auto any = [](auto... values) { return (static_cast<std::uint32_t>(values) | ...) != 0; };
  return any((input.buttons ^ state.buttons) & kActions, input.buttons & kClimbs,
             input.axes[Simulator::kY], state.buffer_ticks, state.wall_lock_ticks, state.hurt_ticks,
             state.attack_ticks) ||
         (state.climbing | state.leaving_ladder | state.release_due | state.dead | state.finished |
          state.waves_flying | rules.always_busy) != 0;
}

bool on_foot(const State& state, const Rules& rules, bool busy) {
  return state.body.on_floor || (busy && rules.controller == Controller::kTopDown);
}

// Whether a velocity or an input has a part that is walking.
bool walks(Vec2 v, const Rules& rules, bool busy) {
  return v.x != 0 || (busy && rules.controller == Controller::kTopDown && v.y != 0);
}

void pace_footsteps(State& state, const Wish& wish, const Rules& rules, bool busy) {
  count_down(state.footstep_ticks);
  if (on_foot(state, rules, busy) && state.footstep_ticks == 0 && walks(wish.move(), rules, busy)) {
    state.events |= Events::kFootstep;
    state.footstep_ticks = whole(rules.common.footstep_ticks);
  }
}

Animation choose_animation(const State& state, const Wish& wish, const Rules& rules, bool busy) {
  if (busy) {
    if (state.dead) return Animation::kDie;
    if (state.finished) return Animation::kIdle;
    if (state.hurt_ticks > 0) return Animation::kHit;
    if (state.attack_ticks > 0) return Animation::kSlash;
    if (state.climbing && wish.y() != 0) return Animation::kClimb;
  }
  if (!on_foot(state, rules, busy) && !(busy && state.climbing)) return Animation::kJump;
  const Vec2 motion = busy && rules.runs_from_input ? wish.move() : state.body.velocity;
  return walks(motion, rules, busy) ? Animation::kRun : Animation::kIdle;
}

bool in_void(const Body& body, const World& world) {
  return body.position.y - world.rules.hull.height >= world.void_top;
}

bool fell_to_death(const State& state, const World& world) {
  const Rules& rules = world.rules;
  return rules.controller == Controller::kSideView &&
         (in_void(state.body, world) ||
          (state.body.velocity.y > rules.lethal_fall_speed && !state.climbing));
}

bool may_meet_platform(const Body& body, const World& world) {
  if (!world.has_platforms) return false;
  world.scene.refresh_moving();
  return !world.rules.slide.early_outs || world.scene.near_moving(body.position);
}

void move(State& state, const Wish& wish, const World& world, bool near_platform, bool busy) {
  const Rules& rules = world.rules;
  Displaced displaced;
  if (near_platform) {
    displaced = move_with_platforms(state.body, rules.slide.obstacles, world.scene);
    if (displaced.crushed) return die(state);
  }
  if (busy && rules.controller == Controller::kTopDown) return step_top_down(state, wish, world);
  step_side_view(state, wish, world, busy);
  if (displaced.ride && !state.body.on_floor && !state.climbing) {
    inherit_velocity(state.body, *displaced.ride * rules.common.tick_rate);
  }
}

// Every rule, in order. One that can act only in a busy tick may test `busy` first. This is inlined
// with that as a constant, so the other ticks have no trace of the rule.
void apply_rules(State& state, Input input, const World& world, bool near_platform, bool busy) {
  state.events = 0;
  if (busy && (state.dead || state.finished)) return;
  const bool hurt = busy && state.hurt_ticks > 0;
  const Wish wish = hurt ? Wish() : Wish(input, state.buttons);
  state.buttons = input.buttons;
  if (wish.x() > 0) state.facing = 1;
  if (wish.x() < 0) state.facing = -1;

  const Vec2 start = state.body.position;
  move(state, wish, world, near_platform, busy);
  const bool crushed = near_platform && state.dead;
  if (!hurt && !crushed) pace_footsteps(state, wish, world.rules, busy);
  if (hurt) --state.hurt_ticks;
  if (busy && !crushed &&
      (wish.presses(Simulator::kAttack) || state.attack_ticks > 0 || state.waves_flying > 0)) {
    attack(state, wish, world);
  }

  if (busy || world.geometry.has_zones() || in_void(state.body, world)) {
    if (!crushed && world.geometry.has_zones()) touch_zones(state, start, world);
    if (!state.dead && !state.finished && fell_to_death(state, world)) die(state);
    state.animation = choose_animation(state, wish, world.rules, true);
  } else {
    state.animation = choose_animation(state, wish, world.rules, false);
  }
}

[[gnu::noinline, gnu::flatten]] void busy_tick(State& state, Input input, const World& world,
                                               bool near_platform) {
  apply_rules(state, input, world, near_platform, true);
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
  state.animation = choose_animation(state, {}, rules, true);
  return state;
}

void tick(State& state, Input input, const World& world) {
  const bool near_platform = may_meet_platform(state.body, world);
  if (near_platform || is_busy(state, input, world.rules)) [[unlikely]] {
    return busy_tick(state, input, world, near_platform);
  }
  apply_rules(state, input, world, false, false);
}

}  // namespace surefoot
