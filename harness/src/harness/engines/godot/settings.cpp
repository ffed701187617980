#include "harness/engines/godot/settings.hpp"

#include <fmt/core.h>

#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/settings.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::godot {
namespace {

namespace fs = std::filesystem;
using remote::Json;

constexpr std::string_view kScheme = "res://";

/// The driver binds the names, as only it knows the fields before tick 0.
Json encode_condition(const Condition& condition, const std::string& place) {
  using Kind = Condition::Kind;
  if (condition.kind == Kind::kInside) {
    const Rect& area = condition.area;
    return encode_condition(
        parse_condition(fmt::format("x >= {} and x <= {} and y >= {} and y <= {}", area.left,
                                    area.right, area.top, area.bottom),
                        place),
        place);
  }
  if (condition.kind != Kind::kComparison) {
    Json terms = Json::array();
    for (const Condition& term : condition.terms) terms.push_back(encode_condition(term, place));
    const char* const any = condition.kind == Kind::kOr ? "or" : "not";
    return {{"is", condition.kind == Kind::kAnd ? "and" : any}, {"terms", terms}};
  }
  if (condition.comparison == Comparison::kHas) {
    throw Error(place, "a Godot game has no sets for 'has' to look in; compare a number or a flag");
  }
  const std::string word = lower_case(condition.value);
  const bool is_flag = word.empty() || word == "true" || word == "false";
  const bool is_number = word.find_first_of("0123456789") == word.find_first_not_of("+-.");
  const bool is_negative = word.starts_with('-');
  double value = is_negative ? -1 : 1;
  if (is_flag) {
    value = word == "true" ? 1 : 0;
  } else if (is_number) {
    value = parse_number(word, place);
  }
  Json rule = remote::encode_comparison(condition.comparison, value, condition.tolerance);
  rule["field"] = condition.field;
  if (!is_flag && !is_number) rule["other"] = condition.value.substr(is_negative ? 1 : 0);
  return rule;
}

Json read_rule(std::string_view text, const std::string& place) {
  text = trim(text);
  const std::string word = lower_case(text.substr(0, text.find_first_of(" \t")));
  const std::string_view rest = trim(text.substr(word.size()));
  if (word == "scene_changed" && rest.empty()) return {{"rule", word}};
  if (word == "entered" && !rest.empty()) return {{"rule", word}, {"node", rest}};
  if (const std::size_t colon = rest.rfind(':'); word == "signal" && colon != std::string::npos) {
    return {{"rule", word},
            {"node", trim(rest.substr(0, colon))},
            {"signal", trim(rest.substr(colon + 1))}};
  }
  const bool is_compound = word == "not" || word == "inside" || word.starts_with('(') ||
                           lower_case(rest).starts_with("and ") ||
                           lower_case(rest).starts_with("or ");
  const bool is_flag = rest.empty() && word != "entered" && word != "signal";
  if (is_compound || is_flag || text.find_first_of("<>=") != std::string::npos) {
    Json rule = encode_condition(parse_condition(text, place), place);
    rule["rule"] = "condition";
    return rule;
  }
  throw Error(place, fmt::format("'{}' isn't a rule; write 'entered NODE', 'signal NODE:NAME', "
                                 "'scene_changed' or a condition such as 'y > 600'",
                                 text));
}

void check_project(const fs::path& folder, const std::string& place) {
  const fs::path file = folder / "project.godot";
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
    throw Error(place, fmt::format("there is no {}; name the folder that holds the game's "
                                   "project.godot",
                                   file.string()));
  }
  const std::string text = '\n' + read_text_file(file);
  if (text.find("\nconfig_version=3") != std::string::npos ||
      text.find("\nconfig_version=4") != std::string::npos) {
    throw Error(file, "is a project of Godot 3, and surefoot needs Godot 4; convert it first");
  }
}

}  // namespace

Settings read_settings(const toml::table& table, const fs::path& project_file) {
  check_keys(table, {"project", "level", "player", "left", "right", "jump", "actions", "analog",
                     "fields", "dead", "finished", "timeout"});
  Settings settings{project_file.parent_path(), {.place = project_file.string()}};
  const toml::node* project = find_key(table, "project");
  if (project != nullptr) settings.project /= as_text(*project, "project");
  settings.project = (settings.project / ".").lexically_normal();
  check_project(settings.project, project != nullptr ? place_of(*project) : project_file.string());
  remote::read_timeout(table, settings.program);

  Json& json = settings.program.settings;
  const auto find = [&](const char* key) {
    const toml::node* node = find_key(table, key);
    if (node != nullptr) json["places"][key] = place_of(*node);
    return node;
  };
  for (const char* key : {"player", "left", "right", "jump"}) {
    if (const toml::node* node = find(key)) json[key] = as_text(*node, key);
  }
  for (const char* key : {"actions", "analog", "fields", "dead", "finished"}) {
    const toml::node* node = find(key);
    if (node == nullptr) continue;
    const bool holds_rules = key == std::string_view("dead") || key == std::string_view("finished");
    json[key] = Json::array();
    for (const toml::node* item : remote::one_or_more(*node)) {
      const std::string text = as_text(*item, key);
      json[key].push_back(holds_rules ? read_rule(text, place_of(*item)) : Json(text));
      if (holds_rules) json[key].back()["place"] = place_of(*item);
    }
  }
  if (const toml::node* node = find("level")) {
    const std::string level = as_text(*node, "level");
    try {
      json["level"] = scene_name(settings.project, level.starts_with(kScheme)
                                                       ? fs::path(level)
                                                       : project_file.parent_path() / level);
    } catch (const Error& error) {
      throw Error(place_of(*node), error.what());
    }
  }
  return settings;
}

fs::path file_of(const fs::path& project, std::string_view resource) {
  return (project / resource.substr(kScheme.size())).lexically_normal();
}

std::string scene_name(const fs::path& project, const fs::path& scene) {
  const std::string typed = scene.string();
  const fs::path file = typed.starts_with(kScheme) ? file_of(project, typed) : scene;
  const auto leaves = [](const fs::path& path) { return path.empty() || *path.begin() == ".."; };
  // A link in the project counts as part of it, as it does to Godot. So does a link to the project.
  fs::path inside = fs::absolute(file).lexically_normal().lexically_relative(
      fs::absolute(project).lexically_normal());
  if (leaves(inside)) inside = fs::relative(file, project);
  if (leaves(inside)) {
    throw Error(typed, fmt::format("is outside the Godot project in {}; name one of its scenes",
                                   project.string()));
  }
  if (extension_of(file) != ".tscn" && extension_of(file) != ".scn") {
    throw Error(typed, "isn't a scene; a level of a Godot game is a .tscn or .scn file");
  }
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
    throw Error(typed, "there is no such scene; check its path");
  }
  return std::string(kScheme) + inside.generic_string();
}

}  // namespace surefoot::godot
