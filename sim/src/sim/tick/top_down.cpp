#include <cmath>

#include "sim/exact_math.hpp"
#include "sim/tick/controllers.hpp"

namespace surefoot {
namespace {

void filter_axis(double& speed, double& damping, double target, const Rules& rules) {
  const double gap = target - speed;
  if (std::abs(gap) < std::max(rules.top_down.snap_speed, kNegligibleSpeed)) {
    speed = unsigned_zero(target);
    damping = 0;
  } else if (choice_of<Filter>(rules.top_down.filter) == Filter::kSmoothDamp) {
    const double omega = 10 / rules.top_down.damp_time;
    const double change = (damping - omega * gap) * rules.dt;
    damping = (damping - omega * change) * rules.filter_factor;
    speed = target + (change - gap) * rules.filter_factor;
  } else {
    speed += gap * rules.filter_factor;
  }
}

}  // namespace

void step_top_down(State& state, const Wish& wish, const World& world) {
  const Rules& rules = world.rules;
  if (state.hurt_ticks == 0) {
    const double tilt = std::max(length(wish.move()), 1.0);
    const Vec2 target = wish.move() * (rules.common.max_speed / tilt);
    filter_axis(state.body.velocity.x, state.damping.x, target.x, rules);
    filter_axis(state.body.velocity.y, state.damping.y, target.y, rules);
  }
  glide(state.body, rules.dt, world.scene);
}

}  // namespace surefoot
