// What the built-in game tells the harness: its controls, presets and design goals.

#include <fmt/core.h>

#include <cmath>

#include "sim/tuning/tunings.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {
namespace {

double index_of(auto choice) { return static_cast<int>(choice); }

Preset top_down(std::string name, Filter filter) {
  return {std::move(name),
          {{"controller", index_of(Controller::kTopDown)},
           {"run.max_speed", 200},
           {"smoothing.filter", index_of(filter)}}};
}

// The initial values are those of `momentum`.
std::vector<Preset> presets() {
  return {
      {"forgiving",
       {{"jump.coyote_ticks", 6},
        {"jump.buffer_ticks", 6},
        {"jump.corner_correction", 4},
        {"ground.follow", 1},
        {"ground.step_height", 4}}},
      {"momentum", {}},
      {"instant",
       {{"run.style", index_of(RunStyle::kInstant)},
        {"jump.speed", 400},
        {"jump.cut", 1},
        {"gravity.fall_multiplier", 1},
        {"gravity.max_fall_speed", 0}}},
      {"simple",
       {{"run.style", index_of(RunStyle::kInstant)},
        {"jump.speed", 1500},
        {"jump.cut", 1},
        {"gravity.acceleration", 3000},
        {"gravity.fall_multiplier", 1},
        {"gravity.max_fall_speed", 0},
        {"gravity.on_ground", 1},
        {"ground.snap_distance", 0}}},
      {"designed",
       {{"run.style", index_of(RunStyle::kEase)},
        {"jump.height", 68},
        {"jump.duration_ticks", 60},
        {"jump.width", 84},
        {"jump.min_height", 28},
        {"jump.air_height", 20},
        {"jump.cut", 1},
        {"jump.air_jumps", 1},
        {"jump.air_release_stops", 1},
        {"gravity.fall_multiplier", 1},
        {"gravity.max_fall_speed", 0},
        {"gravity.on_ground", 1},
        {"ground.snap_distance", 0},
        {"ladder.grab", index_of(LadderGrab::kOnTouch)},
        {"animation.run_from", index_of(RunFrom::kInput)}}},
      top_down("lerp", Filter::kLerp),
      top_down("exponential", Filter::kExponential),
      top_down("smooth-damp", Filter::kSmoothDamp),
      top_down("smoothstep", Filter::kSmoothstep),
  };
}

// Goals that no jump can meet. A value that is in `params` has replaced its goal.
void check_goals(const Params& params, double gravity) {
  for (const auto& [goal, value] :
       {std::pair{"jump.height", "jump.speed"}, std::pair{"jump.min_height", "jump.release_speed"},
        std::pair{"jump.air_height", "jump.air_speed"}}) {
    if (gravity > 0 || params.contains(value)) continue;
    throw Error(fmt::format("{} needs gravity; raise gravity.acceleration, or set {} instead", goal,
                            value));
  }
  if (params.contains("jump.release_speed")) return;
  double height = params.at("jump.height");
  if (height == 0) height = params.at("jump.speed") * params.at("jump.speed") / (2 * gravity);
  if (const double least = params.at("jump.min_height"); least > height) {
    throw Error(fmt::format(
        "jump.min_height = {} is above the full jump's height of {}; lower it, or raise {}",
        format_number(least), format_number(height),
        params.at("jump.height") > 0 ? "jump.height" : "jump.speed"));
  }
}

// The ideal parabola: height = g (T/2)² / 2, speed = g T/2, width = run speed × T.
void derive_from_goals(Params& params) {
  if (choice_of<Controller>(params.at("controller")) != Controller::kSideView) return;
  const double height = params.at("jump.height");
  const double duration = params.at("jump.duration_ticks") / params.at("tick_rate");
  if (!params.contains("gravity.acceleration")) {
    params["gravity.acceleration"] =
        height > 0 ? 8 * height / (duration * duration) : 2 * params.at("jump.speed") / duration;
  }
  const double gravity = params.at("gravity.acceleration");
  check_goals(params, gravity);
  const auto speed_to_rise = [&](const char* goal) {
    return std::sqrt(2 * gravity * params.at(goal));
  };
  // `emplace` leaves a value that is there.
  params.emplace("jump.speed", speed_to_rise("jump.height"));
  params.emplace("jump.release_speed", speed_to_rise("jump.min_height"));
  params.emplace("jump.air_speed", speed_to_rise("jump.air_height"));
  const double air_time = duration > 0 ? duration : 2 * params.at("jump.speed") / gravity;
  params.emplace("run.max_speed", params.at("jump.width") / air_time);
}

GameInfo make_info() {
  GameInfo info{
      .name = "surefoot",
      .buttons = {"left", "right", "up", "down", "jump", "attack"},
      .axes = {"x", "y"},
      .params = common_params(),
      .presets = presets(),
      .derive = derive_from_goals,
      .roles = {.x = "x",
                .y = "y",
                .on_floor = "on_floor",
                .dead = "dead",
                .finished = "finished",
                .jump = "jump",
                .tick_rate = "tick_rate"},
      .independent = true,
  };
  for (const ParamInfo& param : side_view_params()) info.params.push_back(param);
  for (const ParamInfo& param : top_down_params()) info.params.push_back(param);
  return info;
}

}  // namespace

const GameInfo& Simulator::info() {
  static const GameInfo info = make_info();
  return info;
}

}  // namespace surefoot
