#include <array>

#include "sim/tuning/tunings.hpp"

namespace surefoot {
namespace {

using Tuning = CommonTuning;

constexpr std::array<std::string_view, 2> kControllers{"side-view", "top-down"};
constexpr std::array<std::string_view, 2> kShapes{"box", "capsule"};
constexpr std::array<std::string_view, 2> kRunFrom{"speed", "input"};

// clang-format off
constexpr auto kTable = std::to_array<Param<Tuning>>({
    {&Tuning::controller,
     {.key = "controller", .kind = ParamKind::kChoice, .choices = kControllers,
      .doc = "Which controller runs. It decides which other keys apply."}},
    {&Tuning::tick_rate,
     {.key = "tick_rate", .kind = ParamKind::kInteger, .unit = "ticks/s", .initial = 60, .min = 1,
      .max = 1000,
      .doc = "How often the game steps. Durations in ticks do not scale with it."}},
    {&Tuning::body_shape,
     {.key = "body.shape", .kind = ParamKind::kChoice, .choices = kShapes,
      .doc = "A box stands flat on ledges; a capsule rounds them."}},
    {&Tuning::body_width,
     {.key = "body.width", .unit = "px", .initial = 16, .min = 1, .max = 4096,
      .doc = "The width of the body."}},
    {&Tuning::body_height,
     {.key = "body.height", .unit = "px", .initial = 32, .min = 1, .max = 4096,
      .doc = "The height of the body, from the feet up."}},
    {&Tuning::max_slope_degrees,
     {.key = "body.max_slope_degrees", .unit = "degrees", .initial = 50, .min = 0, .max = 89,
      .doc = "The steepest floor in side view. A steeper face is a wall."}},
    {&Tuning::max_speed,
     {.key = "run.max_speed", .unit = "px/s", .initial = 300, .min = 0, .max = 100'000,
      .doc = "The speed at full input. On a slope it is the horizontal speed."}},
    {&Tuning::health,
     {.key = "health.max", .kind = ParamKind::kInteger, .unit = "points", .initial = 3, .min = 1,
      .max = 1'000'000,
      .doc = "Health at the start. A hazard takes its damage off it."}},
    {&Tuning::hurt_ticks,
     {.key = "hurt.ticks", .kind = ParamKind::kInteger, .unit = "ticks", .initial = 36, .min = 1,
      .max = 100'000,
      .doc = "How long input is ignored after a hit."}},
    {&Tuning::knockback_speed,
     {.key = "hurt.knockback_speed", .unit = "px/s", .initial = 84, .min = 0, .max = 100'000,
      .doc = "How fast a hit throws the character backwards."}},
    {&Tuning::attack_ticks,
     {.key = "attack.ticks", .kind = ParamKind::kInteger, .unit = "ticks", .initial = 24, .min = 1,
      .max = 100'000,
      .doc = "How long a slash lasts, and so the least time between two."}},
    {&Tuning::wave_speed,
     {.key = "attack.wave_speed", .unit = "px/s", .initial = 100, .min = 0, .max = 100'000,
      .doc = "How fast the wave of a slash flies."}},
    {&Tuning::wave_ticks,
     {.key = "attack.wave_ticks", .kind = ParamKind::kInteger, .unit = "ticks", .initial = 180,
      .min = 0, .max = 100'000,
      .doc = "How long the wave flies. 0 launches none."}},
    {&Tuning::wave_offset,
     {.key = "attack.wave_offset", .unit = "px", .initial = 7.5, .min = 0, .max = 4096,
      .doc = "How far in front of the feet the wave starts."}},
    {&Tuning::footstep_ticks,
     {.key = "animation.footstep_ticks", .kind = ParamKind::kInteger, .unit = "ticks",
      .initial = 30, .min = 1, .max = 100'000,
      .doc = "The least time between two footstep or climb events."}},
    {&Tuning::run_animation_from,
     {.key = "animation.run_from", .kind = ParamKind::kChoice, .choices = kRunFrom,
      .doc = "What shows the run animation. With speed, pushing on a wall is idle."}},
});
// clang-format on

static_assert(sizeof(Tuning) == kTable.size() * sizeof(double), "Every member needs a row.");

}  // namespace

CommonTuning read_common_tuning(const Params& params) {
  return read_params<Tuning>(kTable, params);
}

std::vector<ParamInfo> common_params() { return describe_params(kTable); }

}  // namespace surefoot
