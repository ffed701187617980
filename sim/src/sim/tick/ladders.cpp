#include "sim/tick/ladders.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {
namespace {

// All the ladders that `area` overlaps, as one.
std::optional<Rect> ladder_in(const Rect& area, const World& world) {
  world.scene.cover(area);
  std::optional<Rect> found;
  for (const Rect& ladder : world.geometry.near_ladders()) {
    if (overlap(area, ladder)) found = found ? united(*found, ladder) : ladder;
  }
  return found;
}

bool grabs(const State& state, double tilt, const World& world) {
  const Body& body = state.body;
  if (state.leaving_ladder || std::abs(tilt) < kDeliberateTilt) return false;
  if (tilt < 0 || !body.on_floor) return touches_ladder(body, world);
  Rect underfoot = world.rules.hull.bounds(body.position);
  underfoot.top = underfoot.bottom;
  underfoot.bottom += 1;
  return ladder_in(underfoot, world).has_value();
}

double climbing_speed(const Rules& rules) {
  return rules.common.max_speed * rules.side.climb_ratio;
}

void hold_ladder(State& state, const Wish& wish, const Rules& rules) {
  state.body.velocity.y = unsigned_zero(climbing_speed(rules) * wish.y());
  state.body.inherited_vx = 0;
  state.coyote_ticks = 0;
  if (wish.y() != 0 && state.footstep_ticks == 0) {
    state.events |= Events::kClimb;
    state.footstep_ticks = whole(rules.common.footstep_ticks);
  }
}

bool climb_on_touch(State& state, const Wish& wish, const World& world) {
  state.climbing = state.air_jumps_used == 0 && touches_ladder(state.body, world);
  if (!state.climbing) return false;
  state.events &= static_cast<std::uint16_t>(~Events::kJump);  // Grabbing cancels the jump.
  hold_ladder(state, wish, world.rules);
  slide(state.body, world.rules.dt, world.rules.slide, world.scene);
  return true;
}

// A shaft may be barely wider than the body, so a blocked climb moves to the ladder's middle.
bool line_up(Body& body, const Rect& ladder, const World& world) {
  const double most = climbing_speed(world.rules) * world.rules.dt;
  const Vec2 before = body.position;
  const double across = std::clamp(ladder.centre().x - before.x, -most, most);
  body.position = world.scene.advance(before, {across, 0}, world.rules.slide.obstacles);
  return std::abs(body.position.x - before.x) > kSkin;
}

void move_on_ladder(State& state, const Wish& wish, const World& world) {
  const Rules& rules = world.rules;
  Body& body = state.body;
  const double fall = body.velocity.y * rules.dt;
  Rect reach = rules.hull.swept_bounds(body.position, body.position + Vec2{0, fall});
  reach.bottom += 1;
  const Rect ladder = ladder_in(reach, world).value_or(reach);

  const bool tops_out = fall < 0 && body.position.y + fall <= ladder.top + kSkin;
  if (tops_out) body.velocity.y = (ladder.top - body.position.y) / rules.dt;
  // A one-way floor is no obstacle where the ladder goes on through it.
  const bool goes_on = body.position.y + fall < ladder.bottom;
  SlideRules climbing{.obstacles = rules.slide.obstacles,
                      .max_slope = rules.slide.max_slope,
                      .early_outs = rules.slide.early_outs};
  climbing.obstacles.one_ways = !goes_on;
  slide(body, rules.dt, climbing, world.scene);

  const bool blocked = body.on_ceiling || (body.on_floor && fall > 0 && goes_on);
  const bool lining_up = blocked && wish.x() == 0 && line_up(body, ladder, world);
  if (tops_out && !body.on_ceiling) {
    body.velocity.y = 0;
    snap_to_floor(body, 0, rules.slide, world.scene);
  }
  state.climbing = !body.on_floor || lining_up;
}

bool climb_on_input(State& state, const Wish& wish, const World& world) {
  Body& body = state.body;
  if (body.velocity.y >= 0) state.leaving_ladder = false;
  if (state.climbing && !touches_ladder(body, world)) {
    state.climbing = false;
    body.velocity.y = std::max(body.velocity.y, 0.0);
  }
  if (!state.climbing && !grabs(state, wish.y(), world)) return false;
  hold_ladder(state, wish, world.rules);
  body.velocity.x = unsigned_zero(climbing_speed(world.rules) * wish.x());
  state.air_jumps_used = 0;
  move_on_ladder(state, wish, world);
  return true;
}

}  // namespace

bool touches_ladder(const Body& body, const World& world) {
  return ladder_in(world.rules.hull.bounds(body.position), world).has_value();
}

bool climb(State& state, const Wish& wish, const World& world) {
  if (state.hurt_ticks > 0) return false;
  return world.rules.grabs_on_input ? climb_on_input(state, wish, world)
                                    : climb_on_touch(state, wish, world);
}

}  // namespace surefoot
