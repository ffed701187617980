#include <array>

#include "sim/tuning/tunings.hpp"

namespace surefoot {
namespace {

using Tuning = SideViewTuning;

constexpr std::array<std::string_view, 3> kRunStyles{"accelerate", "instant", "ease"};
constexpr std::array<std::string_view, 2> kGrabs{"input", "touch"};

// clang-format off
constexpr auto kTable = std::to_array<Param<Tuning>>({
    {&Tuning::run_style,
     {.key = "run.style", .kind = ParamKind::kChoice, .choices = kRunStyles,
      .doc = "How the speed gets to its target: at a fixed rate, at once, or by a share of what "
             "is left."}},
    {&Tuning::acceleration,
     {.key = "run.acceleration", .unit = "px/s²", .initial = 2200, .min = 0, .max = 1'000'000,
      .doc = "Speeding up on the ground, in the accelerate style. High feels precise."}},
    {&Tuning::friction,
     {.key = "run.friction", .unit = "px/s²", .initial = 1800, .min = 0, .max = 1'000'000,
      .doc = "Slowing down on the ground with no input, in the accelerate style. Low feels "
             "slippery."}},
    {&Tuning::turn_boost,
     {.key = "run.turn_boost", .unit = "factor", .initial = 2, .min = 0, .max = 100,
      .doc = "Multiplies the acceleration while the input opposes the speed."}},
    {&Tuning::ice_friction,
     {.key = "run.ice_friction", .unit = "px/s²", .initial = 200, .min = 0, .max = 1'000'000,
      .doc = "Slowing down on ice with no input, in every style."}},
    {&Tuning::ease,
     {.key = "run.ease", .unit = "share", .initial = 0.25, .min = 0, .max = 1,
      .doc = "How much of the missing speed a tick on the ground adds, in the ease style."}},
    {&Tuning::air_acceleration,
     {.key = "air.acceleration", .unit = "px/s²", .initial = 1400, .min = 0, .max = 1'000'000,
      .doc = "Steering in the air, in the accelerate style. 50 to 80% of the ground value works "
             "well."}},
    {&Tuning::air_friction,
     {.key = "air.friction", .unit = "px/s²", .initial = 400, .min = 0, .max = 1'000'000,
      .doc = "Slowing down in the air with no input, in the accelerate style. Keep it low."}},
    {&Tuning::air_ease,
     {.key = "air.ease", .unit = "share", .initial = 0.2, .min = 0, .max = 1,
      .doc = "How much of the missing speed a tick in the air adds, in the ease style."}},
    {&Tuning::jump_speed,
     {.key = "jump.speed", .unit = "px/s", .initial = 420, .min = 0, .max = 100'000,
      .doc = "The upward speed at take-off."}},
    {&Tuning::jump_cut,
     {.key = "jump.cut", .unit = "factor", .initial = 0.45, .min = 0, .max = 1,
      .doc = "Letting go of jump while rising multiplies the speed by this. 1 gives a fixed "
             "height."}},
    {&Tuning::release_speed,
     {.key = "jump.release_speed", .unit = "px/s", .initial = 0, .min = 0, .max = 100'000,
      .doc = "Letting go of jump caps the upward speed at this. 0 is no cap."}},
    {&Tuning::coyote_ticks,
     {.key = "jump.coyote_ticks", .kind = ParamKind::kInteger, .unit = "ticks", .initial = 0,
      .min = 0, .max = 1000,
      .doc = "How long a jump still works after leaving a ledge. Too low, and presses feel "
             "swallowed."}},
    {&Tuning::buffer_ticks,
     {.key = "jump.buffer_ticks", .kind = ParamKind::kInteger, .unit = "ticks", .initial = 0,
      .min = 0, .max = 1000,
      .doc = "How long a press in the air waits for a landing."}},
    {&Tuning::corner_correction,
     {.key = "jump.corner_correction", .unit = "px", .initial = 0, .min = 0, .max = 64,
      .doc = "How far a jump is shifted aside to clear the corner of a ceiling."}},
    {&Tuning::air_jumps,
     {.key = "jump.air_jumps", .kind = ParamKind::kInteger, .unit = "jumps", .initial = 0, .min = 0,
      .max = 1000,
      .doc = "Extra jumps between two landings."}},
    {&Tuning::air_jump_speed,
     {.key = "jump.air_speed", .unit = "px/s", .initial = 0, .min = 0, .max = 100'000,
      .doc = "The upward speed of an air jump. 0 uses jump.speed."}},
    {&Tuning::air_release_stops,
     {.key = "jump.air_release_stops", .kind = ParamKind::kFlag,
      .doc = "After an air jump, letting go of jump ends the rise at once."}},
    {&Tuning::goal_height,
     {.key = "jump.height", .unit = "px", .initial = 0, .min = 0, .max = 100'000,
      .derives = "jump.speed",
      .doc = "The height of a full jump, by v²/2g. 0 is unset."}},
    {&Tuning::goal_duration_ticks,
     {.key = "jump.duration_ticks", .unit = "ticks", .initial = 0, .min = 0, .max = 100'000,
      .derives = "gravity.acceleration",
      .doc = "The air time of a full jump, if it fell as it rises. 0 is unset."}},
    {&Tuning::goal_width,
     {.key = "jump.width", .unit = "px", .initial = 0, .min = 0, .max = 100'000,
      .derives = "run.max_speed",
      .doc = "The distance run in that air time. 0 is unset."}},
    {&Tuning::goal_min_height,
     {.key = "jump.min_height", .unit = "px", .initial = 0, .min = 0, .max = 100'000,
      .derives = "jump.release_speed",
      .doc = "How much a jump still rises after an early release. 0 is unset."}},
    {&Tuning::goal_air_height,
     {.key = "jump.air_height", .unit = "px", .initial = 0, .min = 0, .max = 100'000,
      .derives = "jump.air_speed",
      .doc = "The height that an air jump adds. 0 is unset."}},
    {&Tuning::gravity,
     {.key = "gravity.acceleration", .unit = "px/s²", .initial = 980, .min = 0, .max = 1'000'000,
      .doc = "Gravity while rising."}},
    {&Tuning::fall_multiplier,
     {.key = "gravity.fall_multiplier", .unit = "factor", .initial = 1.6, .min = 0, .max = 100,
      .doc = "Multiplies gravity while falling. Above 1, a jump feels less floaty."}},
    {&Tuning::max_fall_speed,
     {.key = "gravity.max_fall_speed", .unit = "px/s", .initial = 700, .min = 0, .max = 100'000,
      .doc = "Caps the fall, so that landings can be aimed. 0 is no cap."}},
    {&Tuning::gravity_on_ground,
     {.key = "gravity.on_ground", .kind = ParamKind::kFlag,
      .doc = "Gravity acts on the ground too, and after the jump, so it slows the take-off tick."}},
    {&Tuning::apex_multiplier,
     {.key = "gravity.apex_multiplier", .unit = "factor", .initial = 1, .min = 0, .max = 100,
      .doc = "Multiplies gravity near the top of a jump. Below 1, the character hangs there."}},
    {&Tuning::apex_speed,
     {.key = "gravity.apex_speed", .unit = "px/s", .initial = 60, .min = 0, .max = 100'000,
      .doc = "A vertical speed below this counts as near the top."}},
    {&Tuning::lethal_fall_speed,
     {.key = "gravity.lethal_fall_speed", .unit = "px/s", .initial = 0, .min = 0, .max = 100'000,
      .doc = "Falling faster than this kills. 0 is off."}},
    {&Tuning::snap_distance,
     {.key = "ground.snap_distance", .unit = "px", .initial = 1, .min = 0, .max = 64,
      .doc = "How far below its feet a walking character still finds the floor."}},
    {&Tuning::follows_ground,
     {.key = "ground.follow", .kind = ParamKind::kFlag,
      .doc = "Stay on the ground over crests and down slopes, at any speed."}},
    {&Tuning::step_height,
     {.key = "ground.step_height", .unit = "px", .initial = 0, .min = 0, .max = 64,
      .doc = "The highest step that is walked up without a jump."}},
    {&Tuning::wall_slide_speed,
     {.key = "wall.slide_speed", .unit = "px/s", .initial = 0, .min = 0, .max = 100'000,
      .doc = "Caps the fall while pushing on a wall. 0 is no cap."}},
    {&Tuning::wall_jump_speed,
     {.key = "wall.jump_speed", .unit = "px/s", .initial = 0, .min = 0, .max = 100'000,
      .doc = "The upward speed of a jump off a wall. 0 is off."}},
    {&Tuning::wall_jump_push,
     {.key = "wall.jump_push", .unit = "px/s", .initial = 300, .min = 0, .max = 100'000,
      .doc = "The speed of that jump away from the wall."}},
    {&Tuning::wall_lock_ticks,
     {.key = "wall.lock_ticks", .kind = ParamKind::kInteger, .unit = "ticks", .initial = 8,
      .min = 0, .max = 1000,
      .doc = "How long steering is ignored after a wall jump."}},
    {&Tuning::ladder_grab,
     {.key = "ladder.grab", .kind = ParamKind::kChoice, .choices = kGrabs,
      .doc = "What catches a ladder: up or down, with its top as a one-way floor, or any touch."}},
    {&Tuning::climb_ratio,
     {.key = "ladder.speed_ratio", .unit = "factor", .initial = 0.75, .min = 0, .max = 10,
      .doc = "The climbing speed, as a share of run.max_speed."}},
    {&Tuning::knockback_lift,
     {.key = "hurt.knockback_lift", .unit = "px/s", .initial = 147.5127, .min = 0, .max = 100'000,
      .doc = "How fast a hit throws the character upwards."}},
});
// clang-format on

static_assert(sizeof(Tuning) == kTable.size() * sizeof(double), "Every member needs a row.");

}  // namespace

SideViewTuning read_side_view_tuning(const Params& params) {
  return read_params<Tuning>(kTable, params);
}

std::vector<ParamInfo> side_view_params() {
  std::vector<ParamInfo> params = describe_params(kTable);
  for (ParamInfo& param : params) param.only_when = "controller=side-view";
  return params;
}

}  // namespace surefoot
