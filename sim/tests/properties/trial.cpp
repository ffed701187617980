#include "properties/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "properties/dice.hpp"
#include "properties/scenery.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot::testing {
namespace {

double any_value(const ParamInfo& param, Dice& dice) {
  if (param.kind == ParamKind::kFlag) return static_cast<double>(dice.below(2));
  if (param.kind == ParamKind::kChoice)
    return static_cast<double>(dice.below(param.choices.size()));
  if (dice.one_in(8)) return dice.among({param.min, param.max});
  const double value = param.initial > 0 && !dice.one_in(3)
                           ? param.initial * dice.magnitude(0.25, 4)
                           : param.max * dice.magnitude(1e-4, 1);
  const bool whole = param.kind == ParamKind::kInteger || dice.one_in(2);
  return std::clamp(whole ? std::round(value) : value, param.min, param.max);
}

Params any_preset(Dice& dice) {
  const GameInfo& game = Simulator::info();
  // The first has every kind of forgiveness, and so the most ways to go wrong.
  Params params =
      resolve_tuning(game, &game.presets[dice.one_in(3) ? 0 : dice.below(game.presets.size())]);
  params["body.shape"] = static_cast<double>(dice.below(2));
  if (dice.one_in(3)) {
    for (const char* key : {"body.width", "body.height"}) {
      params[key] = any_value(*find_param(game, key), dice);
    }
  }
  // Ticks so long that one move crosses the room.
  if (dice.one_in(6)) {
    params["tick_rate"] = dice.among({1, 2, 5, 15});
    params["run.max_speed"] = dice.magnitude(100, 100'000);
  }
  return params;
}

// The room is built for the body, so that stays. So does the controller, which decides the keys.
void change_a_setting(Params& params, Dice dice) {
  const std::vector<ParamInfo>& all = Simulator::info().params;
  const ParamInfo& param = all[dice.below(all.size())];
  const auto found = params.find(param.key);
  if (found == params.end() || !param.derives.empty() || param.key == "controller" ||
      param.key == "body.width" || param.key == "body.height") {
    return;
  }
  found->second = any_value(param, dice);
}

void add_hold(std::vector<Input>& inputs, Dice dice) {
  Input input;
  if (!dice.one_in(5)) input.set_button(dice.one_in(2) ? Simulator::kLeft : Simulator::kRight);
  if (dice.one_in(2)) input.set_button(dice.one_in(2) ? Simulator::kUp : Simulator::kDown);
  input.set_button(Simulator::kJump, dice.one_in(2));
  input.set_button(Simulator::kAttack, dice.one_in(8));
  for (const std::size_t axis : {Simulator::kX, Simulator::kY}) {
    if (dice.one_in(6)) input.set_axis(axis, dice.between(-1, 1));
  }
  inputs.insert(inputs.end(), 1 + dice.below(dice.one_in(3) ? 4 : 60), input);
}

std::string list(const std::vector<Vec2>& points) {
  std::string text;
  for (const Vec2 point : points) text += fmt::format("{{{}, {}}}, ", point.x, point.y);
  return text;
}

}  // namespace

Trial make_trial(const Recipe& recipe) {
  Dice dice(recipe.basics);
  Trial trial{.params = any_preset(dice)};
  Params& params = trial.params;
  for (const std::uint64_t seed : recipe.settings) change_a_setting(params, Dice(seed));
  trial.figure = {params.at("body.width"), params.at("body.height"), params.at("body.shape") != 0};
  trial.tick_rate = params.at("tick_rate");

  const Site site = any_site(trial.figure, dice);
  trial.room = site.room;
  trial.level = empty_room(site, dice);
  for (const std::uint64_t seed : recipe.features) add_feature(trial.level, site, Dice(seed));
  std::erase_if(trial.level.solids, [&](const Solid& solid) {
    const Vec2 feet = *trial.level.spawn - offset_after(solid, 0);
    return !solid.one_way && sinks_into(trial.figure, feet, solid.shape, 1e-6);
  });
  for (const std::uint64_t seed : recipe.holds) add_hold(trial.inputs, Dice(seed));
  return trial;
}

Simulator start(const Level& level, const Params& params) {
  return Simulator(Setup{encode_level(level), params, 0, Simulator::info().revision});
}

std::string describe(const Trial& trial) {
  std::string text = "settings:";
  for (const auto& [key, value] : trial.params) {
    if (value != find_param(Simulator::info(), key)->initial) {
      text += fmt::format(" {}={}", key, value);
    }
  }
  text += fmt::format("\nspawn {}\n", list({*trial.level.spawn}));
  for (const Solid& solid : trial.level.solids) {
    text += fmt::format("{}{}{} {}", solid.one_way ? "one-way " : "", solid.ice ? "icy " : "",
                        solid.shape.closed ? "polygon" : "line", list(solid.shape.points));
    if (!solid.path.empty()) text += fmt::format("at {} along {}", solid.speed, list(solid.path));
    text += '\n';
  }
  for (const Rect& r : trial.level.ladders) {
    text += fmt::format("ladder {}\n", list({{r.left, r.top}, {r.right, r.bottom}}));
  }
  for (const Hazard& hazard : trial.level.hazards) {
    text += fmt::format("hazard {}\n", list(hazard.shape.points));
  }
  return text;
}

std::string describe(const State& state) {
  const Body& body = state.body;
  return fmt::format(
      "tick {} at {}, {} moving {} + {}, {}; floor {} wall {} ceiling {} climbing {}", state.tick,
      body.position.x, body.position.y, body.velocity.x, body.inherited_vx, body.velocity.y,
      body.on_floor, int{body.wall_side}, body.on_ceiling, state.climbing);
}

}  // namespace surefoot::testing
