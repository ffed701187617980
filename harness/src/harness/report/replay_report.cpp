// A replay's header, as text and JSON.

#include <fmt/format.h>

#include "harness/report/command_reports.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/json.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

std::vector<std::string> field_names(const ReplayReader& reader) {
  std::vector<std::string> names;
  for (const Field& field : reader.fields()) names.push_back(field.name);
  return names;
}

std::vector<std::string> settings_of(const Recipe& recipe) {
  std::vector<std::string> settings;
  for (const Setting& setting : recipe.settings) {
    settings.push_back(setting.key + "=" + setting.value);
  }
  return settings;
}

/// Empty where the recipe has none.
std::vector<double> spawn_of(const Recipe& recipe) {
  if (!recipe.spawn) return {};
  return {recipe.spawn->x, recipe.spawn->y};
}

std::vector<double> goal_of(const Recipe& recipe) {
  if (!recipe.goal) return {};
  return {recipe.goal->left, recipe.goal->top, recipe.goal->width(), recipe.goal->height()};
}

/// A replay that left its tuning to the default stores no name, but its values may tell which
/// preset that was.
std::string describe_tuning(const ReplayHeader& header, const GameInfo& game) {
  if (!header.recipe.tuning.empty()) return header.recipe.tuning;
  if (header.game != game.name) return "the default";
  for (const Preset& preset : game.presets) {
    Params values = resolve_tuning(game, &preset);
    Params stored = header.setup.params;
    for (const Setting& setting : header.recipe.settings) {
      values.erase(lower_case(setting.key));
      stored.erase(lower_case(setting.key));
    }
    if (values == stored) return fmt::format("the default (the values of {})", preset.name);
  }
  return "the default";
}

template <class Value>
Json null_if_empty(const Value& value) {
  return value.empty() ? Json() : Json(value);
}

/// Choices and flags get their names only if this is the game that knows them.
Json stored_params(const ReplayHeader& header, const GameInfo& game) {
  Json params = Json::object();
  for (const auto& [key, value] : header.setup.params) {
    const ParamInfo* param = header.game == game.name ? find_param(game, key) : nullptr;
    params[key] = param_json(param != nullptr ? *param : ParamInfo{}, value);
  }
  return params;
}

}  // namespace

std::string replay_text(const ReplayReader& reader, const GameInfo& game) {
  const ReplayHeader& header = reader.header();
  const Recipe& recipe = header.recipe;
  std::string lines;
  const auto line = [&](const char* label, const std::string& text) {
    if (!text.empty()) lines += fmt::format("{:<9} {}\n", label, text);
  };
  line("game", fmt::format("{}, behaviour revision {}", header.game, header.setup.revision));
  line("length", fmt::format("{} at {} ticks a second",
                             describe_length(reader.ticks(), header.tick_rate), header.tick_rate));
  line("level", recipe.level.empty() ? "the default" : recipe.level.string());
  line("tuning", describe_tuning(header, game));
  line("set", fmt::to_string(fmt::join(settings_of(recipe), " ")));
  line("spawn", fmt::to_string(fmt::join(spawn_of(recipe), ",")));
  line("goal", fmt::to_string(fmt::join(goal_of(recipe), ",")));
  line("seed", std::to_string(header.setup.seed));
  line("fields", fmt::to_string(fmt::join(field_names(reader), " ")));
  line("format", fmt::format("version {}", reader.format_version()));
  line("build", header.build);
  return lines;
}

std::string replay_json(const ReplayReader& reader, const GameInfo& game) {
  const ReplayHeader& header = reader.header();
  return json_text({{"game", header.game},
                    {"revision", header.setup.revision},
                    {"ticks", reader.ticks()},
                    {"tick_rate", header.tick_rate},
                    {"seconds", static_cast<double>(reader.ticks()) / header.tick_rate},
                    {"level", null_if_empty(header.recipe.level.string())},
                    {"tuning", null_if_empty(header.recipe.tuning)},
                    {"set", settings_of(header.recipe)},
                    {"spawn", null_if_empty(spawn_of(header.recipe))},
                    {"goal", null_if_empty(goal_of(header.recipe))},
                    {"seed", header.setup.seed},
                    {"params", stored_params(header, game)},
                    {"buttons", header.controls.buttons},
                    {"axes", header.controls.axes},
                    {"fields", field_names(reader)},
                    {"format_version", reader.format_version()},
                    {"build", header.build}});
}

}  // namespace surefoot
