#pragma once

// The parameters of the built-in game, as its tables fill them. Flags are 0 or 1.

#include "surefoot/core/params.hpp"
#include "surefoot/sim/body.hpp"

namespace surefoot {

enum class Controller { kSideView, kTopDown };
enum class RunFrom { kSpeed, kInput };

struct CommonTuning {
  double controller, tick_rate;
  double body_shape, body_width, body_height, max_slope_degrees;
  double max_speed;
  double health, hurt_ticks, knockback_speed;
  double attack_ticks, wave_speed, wave_ticks, wave_offset;
  double footstep_ticks, run_animation_from;
};

enum class RunStyle { kAccelerate, kInstant, kEase };
enum class LadderGrab { kOnInput, kOnTouch };

struct SideViewTuning {
  double run_style, acceleration, friction, turn_boost, ice_friction, ease;
  double air_acceleration, air_friction, air_ease;
  double jump_speed, jump_cut, release_speed, coyote_ticks, buffer_ticks, corner_correction;
  double air_jumps, air_jump_speed, air_release_stops;
  double goal_height, goal_duration_ticks, goal_width, goal_min_height, goal_air_height;
  double gravity, fall_multiplier, max_fall_speed, gravity_on_ground, apex_multiplier, apex_speed;
  double lethal_fall_speed;
  double snap_distance, follows_ground, step_height;
  double wall_slide_speed, wall_jump_speed, wall_jump_push, wall_lock_ticks;
  double ladder_grab, climb_ratio;
  double knockback_lift;
};

enum class Filter { kLerp, kExponential, kSmoothDamp, kSmoothstep };

struct TopDownTuning {
  double filter, rate, damp_time, blend, snap_speed;
};

[[nodiscard]] CommonTuning read_common_tuning(const Params& params);
[[nodiscard]] SideViewTuning read_side_view_tuning(const Params& params);
[[nodiscard]] TopDownTuning read_top_down_tuning(const Params& params);

[[nodiscard]] std::vector<ParamInfo> common_params();
[[nodiscard]] std::vector<ParamInfo> side_view_params();
[[nodiscard]] std::vector<ParamInfo> top_down_params();

/// A choice parameter as its enum.
template <class Choice>
[[nodiscard]] constexpr Choice choice_of(double index) {
  return static_cast<Choice>(static_cast<int>(index));
}

}  // namespace surefoot
