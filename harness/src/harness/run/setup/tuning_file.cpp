#include "harness/run/setup/tuning_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/replays/recipe.hpp"
#include "toml/toml_file.hpp"

namespace surefoot {
namespace {

/// The value as `--set` would spell it.
std::string spell(const Leaf& leaf, const ParamInfo& param) {
  if (param.kind == ParamKind::kChoice) return as_text(*leaf.node, leaf.key);
  if (param.kind == ParamKind::kFlag && !leaf.node->is_integer()) {
    return as_flag(*leaf.node, leaf.key) ? "true" : "false";
  }
  return format_number(as_number(*leaf.node, leaf.key));
}

/// An empty table sets nothing, but a misspelt one is a mistake all the same.
void check_group(const Leaf& table, const GameInfo& game) {
  std::set<std::string> groups;
  for (const ParamInfo& param : game.params) {
    for (std::string_view group = param.key; group.find('.') != std::string_view::npos;) {
      group = group.substr(0, group.rfind('.'));
      groups.insert(lower_case(group));
    }
  }
  if (groups.contains(lower_case(table.key))) return;
  const std::vector<std::string> known(groups.begin(), groups.end());
  throw Error(place_of(*table.node),
              fmt::format("unknown table '{}'; {}", table.key, suggest(table.key, known)));
}

bool is_misspelt_preset(const std::string& key) {
  const std::vector<std::string> known{"preset"};
  return suggest(key, known).starts_with("did you mean");
}

}  // namespace

const Preset& preset_named(const GameInfo& game, const std::string& name,
                           const std::string& place) {
  if (const Preset* preset = find_preset(game, name)) return *preset;
  std::vector<std::string> names;
  names.reserve(game.presets.size());
  for (const Preset& preset : game.presets) names.push_back(preset.name);
  throw Error(place, fmt::format("unknown preset '{}'; {}", name, suggest(name, names)));
}

BaseTuning read_tuning_file(const std::filesystem::path& path, const GameInfo& game) {
  return parse_tuning(read_text_file(path), path, game);
}

BaseTuning parse_tuning(std::string_view text, const std::filesystem::path& path,
                        const GameInfo& game) {
  const toml::table table = parse_toml(text, path);
  BaseTuning tuning;
  std::set<std::string> seen;
  for (const Leaf& leaf : leaves_of(table)) {
    if (leaf.node->is_table()) {
      check_group(leaf, game);
      continue;
    }
    const std::string place = place_of(*leaf.node);
    const std::string key = lower_case(leaf.key);
    if (!seen.insert(key).second) {
      throw Error(place, fmt::format("'{}' is given twice; keep one", key));
    }
    const ParamInfo* param = find_param(game, key);
    if (key == "preset") {
      tuning.preset = &preset_named(game, as_text(*leaf.node, key), place);
    } else if (param == nullptr && key.ends_with(".preset")) {
      throw Error(place, "'preset' is inside a table here; move it to the top of the file");
    } else if (param == nullptr && is_misspelt_preset(key)) {
      throw Error(place, fmt::format("unknown key '{}'; did you mean 'preset'?", leaf.key));
    } else {
      tuning.settings.push_back({leaf.key, param != nullptr ? spell(leaf, *param) : "", place});
    }
  }
  return tuning;
}

TuningChoice read_project_tuning(const std::filesystem::path& project_file) {
  const toml::table table = read_toml_file(project_file);
  check_keys(table, {"tuning", "roles", "level", "godot", "game"});
  const toml::node* node = find_key(table, "tuning");
  if (node == nullptr) return {};
  std::string name = as_text(*node, "tuning");
  if (name.empty()) {
    throw Error(place_of(*node), "'tuning' is empty; name a preset or a file, or remove the line");
  }
  std::replace(name.begin(), name.end(), '\\', '/');
  if (names_tuning_file(name)) name = (project_file.parent_path() / name).string();
  return {name, place_of(*node)};
}

}  // namespace surefoot
