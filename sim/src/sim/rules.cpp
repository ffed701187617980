#include "sim/rules.hpp"

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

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
            .corner_correction = side.corner_correction},
      gravity_step(side.gravity / common.tick_rate),
      filter_factor(filter_factor_of(top_down, dt)) {
  slide.set_max_slope(common.max_slope_degrees);
  slide.obstacles.ladder_tops = choice_of<LadderGrab>(side.ladder_grab) == LadderGrab::kOnInput;
  if (controller == Controller::kTopDown) slide.obstacles = Obstacles::seen_from_above();
}

}  // namespace surefoot
