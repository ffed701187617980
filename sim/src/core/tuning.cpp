#include "surefoot/core/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kInitialLayer = 0;
constexpr std::size_t kPresetLayer = 1;

/// A parameter's value so far, and who gave it.
struct Entry {
  double value = 0;
  std::size_t layer = kInitialLayer;
  std::string place{};
};

using Entries = std::map<std::string_view, Entry>;

[[noreturn]] void refuse_unknown_key(const GameInfo& game, const Setting& setting) {
  std::vector<std::string> keys;
  keys.reserve(game.params.size());
  for (const ParamInfo& param : game.params) keys.emplace_back(param.key);
  throw Error(setting.place,
              fmt::format("unknown tuning key '{}'; {}", setting.key, suggest(setting.key, keys)));
}

void apply_layer(const GameInfo& game, const Layer& layer, std::size_t number, Entries& entries) {
  for (const Setting& setting : layer) {
    const ParamInfo* param = find_param(game, setting.key);
    if (param == nullptr) refuse_unknown_key(game, setting);
    entries[param->key] = {parse_param(*param, setting.value, setting.place), number,
                           setting.place};
  }
  for (const ParamInfo& param : game.params) {
    const Entry& goal = entries.at(param.key);
    if (param.derives.empty() || goal.layer != number || goal.value == 0) continue;
    const Entry& value = entries.at(param.derives);
    if (value.layer != number) continue;
    throw Error(value.place, fmt::format("{0} is derived from {1}, and both are given; keep either "
                                         "{0} or {1}",
                                         param.derives, param.key));
  }
}

/// The choice whose value leaves `param` out of this tuning, or null if it applies.
const ParamInfo* ruled_out_by(const GameInfo& game, const ParamInfo& param,
                              const Entries& entries) {
  if (param.only_when.empty()) return nullptr;
  const Setting condition = parse_setting(param.only_when, "");
  const ParamInfo& choice = *find_param(game, condition.key);
  if (const ParamInfo* outer = ruled_out_by(game, choice, entries)) return outer;
  const bool met = entries.at(choice.key).value == parse_param(choice, condition.value, "");
  return met ? nullptr : &choice;
}

/// A later layer may make a choice that drops an earlier layer's keys; that is no mistake.
Params applicable_values(const GameInfo& game, const Entries& entries) {
  Params values;
  for (const ParamInfo& param : game.params) {
    const Entry& entry = entries.at(param.key);
    const ParamInfo* choice = ruled_out_by(game, param, entries);
    if (choice == nullptr) {
      values.emplace(param.key, entry.value);
    } else if (const Entry& chosen = entries.at(choice->key);
               entry.layer > kPresetLayer && entry.layer >= chosen.layer) {
      throw Error(entry.place,
                  fmt::format("{} applies only when {}, and this tuning has {}={}; remove it, or "
                              "start from another preset",
                              param.key, param.only_when, choice->key,
                              format_param(*choice, chosen.value)));
    }
  }
  return values;
}

/// Erases the values that their goals outrank, and returns those goals, the latest given first.
std::vector<const ParamInfo*> erase_derived(const GameInfo& game, const Entries& entries,
                                            Params& values) {
  std::vector<const ParamInfo*> goals;
  for (const ParamInfo& param : game.params) {
    if (param.derives.empty()) continue;
    if (!values.contains(param.key) || !values.contains(param.derives)) continue;
    const Entry& goal = entries.at(param.key);
    const std::size_t value_layer = entries.at(param.derives).layer;
    const bool pinned = value_layer != kInitialLayer && value_layer >= goal.layer;
    if (goal.value != 0 && !pinned) goals.push_back(&param);
  }
  std::stable_sort(goals.begin(), goals.end(), [&](const ParamInfo* a, const ParamInfo* b) {
    return entries.at(a->key).layer > entries.at(b->key).layer;
  });
  for (const ParamInfo* goal : goals) values.erase(std::string(goal->derives));
  return goals;
}

void derive_values(const GameInfo& game, const Entries& entries, Params& values) {
  const std::vector<const ParamInfo*> goals = erase_derived(game, entries, values);
  if (goals.empty()) return;
  // A goal may derive its value from other goals too, so the one given last is the likely cause.
  // If the preset gave them all, it is the last value.
  const Entry* blamed = &entries.at(goals.front()->key);
  if (blamed->place.empty()) {
    for (const auto& [key, entry] : entries) {
      if (entry.layer > blamed->layer) blamed = &entry;
    }
  }
  const std::string& place = blamed->place;
  Params derived = values;
  try {
    game.derive(derived);
  } catch (const Error& error) {
    throw Error(place, error.what());
  }
  for (const ParamInfo* goal : goals) {
    const auto found = derived.find(goal->derives);
    const std::string cause =
        fmt::format("{} = {}", goal->key, format_param(*goal, entries.at(goal->key).value));
    if (found == derived.end()) {
      throw Error(place, fmt::format("the game's derive() gives no {} for {}; set {} itself",
                                     goal->derives, cause, goal->derives));
    }
    const ParamInfo& param = *find_param(game, goal->derives);
    if (!is_valid(param, found->second)) {
      throw Error(place,
                  fmt::format("{} needs {} = {}, which must be {}; change the design goals", cause,
                              param.key, format_number(found->second), format_range(param)));
    }
    values.insert(*found);
  }
}

}  // namespace

Setting parse_setting(std::string_view text, const std::string& place) {
  const std::size_t equals = text.find('=');
  const std::string_view key = trim(text.substr(0, equals));
  const std::string_view value =
      equals == std::string_view::npos ? "" : trim(text.substr(equals + 1));
  if (key.empty() || value.empty()) {
    throw Error(place, fmt::format("'{}' isn't a setting; write KEY=VALUE", trim(text)));
  }
  return {std::string(key), std::string(value), place};
}

const ParamInfo* find_param(const GameInfo& game, std::string_view key) {
  for (const ParamInfo& param : game.params) {
    if (equal_ignoring_case(param.key, key)) return &param;
  }
  return nullptr;
}

const Preset* find_preset(const GameInfo& game, std::string_view name) {
  for (const Preset& preset : game.presets) {
    if (equal_ignoring_case(preset.name, name)) return &preset;
  }
  return nullptr;
}

int tick_rate(const GameInfo& game, const Params& params) {
  const ParamInfo* param = find_param(game, game.roles.tick_rate);
  return param == nullptr ? game.tick_rate : static_cast<int>(param_value(*param, params));
}

Params resolve_tuning(const GameInfo& game, const Preset* preset, std::span<const Layer> layers) {
  Entries entries;
  for (const ParamInfo& param : game.params) entries[param.key] = {param.initial};
  if (preset == nullptr && !game.presets.empty()) preset = &game.presets.front();
  if (preset != nullptr) {
    for (const auto& [key, value] : preset->values) entries[key] = {value, kPresetLayer};
  }
  std::size_t number = kPresetLayer;
  for (const Layer& layer : layers) apply_layer(game, layer, ++number, entries);

  Params values = applicable_values(game, entries);
  derive_values(game, entries, values);
  return values;
}

}  // namespace surefoot
