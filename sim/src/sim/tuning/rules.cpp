#include "sim/tuning/rules.hpp"

#include <limits>

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

double limit_of(double value) {
  return value > 0 ? value : std::numeric_limits<double>::infinity();
}

double filter_factor_of(const TopDownTuning& tuning, double dt) {
  switch (choice_of<Filter>(tuning.filter)) {
    case Filter::kLerp:
      return std::min(tuning.rate * dt, 1.0);
    case Filter::kExponential:
      return 1 - exp_of_minus(tuning.rate * dt);
    case Filter::kSmoothDamp: {
      const double k = 10 / tuning.damp_time * dt;
      return 1 / (1 + k + 0.48 * k * k + 0.235 * k * k * k);
    }
    case Filter::kSmoothstep:
      break;
  }
  return tuning.blend * tuning.blend * (3 - 2 * tuning.blend);
}

}  // namespace

Rules::Rules(const Params& params)
    : common(read_common_tuning(params)),
      side(read_side_view_tuning(params)),
      top_down(read_top_down_tuning(params)),
      controller(choice_of<Controller>(common.controller)),
      dt(1 / common.tick_rate),
      hull(
          Hull::of(choice_of<BodyShape>(common.body_shape), common.body_width, common.body_height)),
      slide{.snap_distance = side.snap_distance,
            .follows_ground = side.follows_ground != 0,
            .step_height = side.step_height,
            .corner_correction = side.corner_correction,
            .repeats = true},
      ground_steps{side.acceleration * dt, side.acceleration * side.turn_boost * dt,
                   side.friction * dt},
      air_steps{side.air_acceleration * dt, side.air_acceleration * side.turn_boost * dt,
                side.air_friction * dt},
      gravity_step(side.gravity / common.tick_rate),
      fall_step(gravity_step * side.fall_multiplier),
      max_fall_speed(limit_of(side.max_fall_speed)),
      lethal_fall_speed(limit_of(side.lethal_fall_speed)),
      run_style(choice_of<RunStyle>(side.run_style)),
      gravity_last(side.gravity_on_ground != 0),
      runs_from_input(choice_of<RunFrom>(common.run_animation_from) == RunFrom::kInput),
      slides_on_walls(side.wall_slide_speed > 0),
      lighter_at_apex(side.apex_multiplier != 1),
      grabs_on_input(choice_of<LadderGrab>(side.ladder_grab) == LadderGrab::kOnInput),
      filter_factor(filter_factor_of(top_down, dt)) {
  slide.set_max_slope(common.max_slope_degrees);
  slide.obstacles.ladder_tops = grabs_on_input;
  if (controller == Controller::kTopDown) slide.obstacles = Obstacles::seen_from_above();
  always_busy = controller == Controller::kTopDown || gravity_last || runs_from_input ||
                side.lethal_fall_speed > 0 || !grabs_on_input;
}

}  // namespace surefoot
