#include "content/roles/project.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/toml_level.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

std::string as_name(const toml::node& node, std::string_view key) {
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  std::string name(trim(as_text(node, key)));
  if (name.empty()) throw Error(place_of(node), fmt::format("'{}' has an empty name", key));
  return name;
}

void read_roles(const toml::table& table, Project& project) {
  check_keys(table, {"solid", "one_way", "ice", "ladder", "hazard", "spawn", "goal", "ignore"});
  for (std::size_t i = 0; i < static_cast<std::size_t>(Role::kNone); ++i) {
    const std::string_view key = kRoleNames.at(i);
    const toml::node* node = find_key(table, key);
    if (node == nullptr) continue;
    std::vector<std::string>& names = project.roles[static_cast<Role>(i)];
    if (node->is_string()) {
      names.push_back(as_name(*node, key));
    } else {
      for (const toml::node& name : as_array(*node, key)) names.push_back(as_name(name, key));
    }
  }
}

}  // namespace

Project read_project(const fs::path& level_file, const std::string& level_name, bool is_first,
                     Warnings& warnings) {
  const std::optional<fs::path> file = find_project_file(level_file.parent_path());
  const fs::path folder = fs::absolute(file.value_or(level_file)).lexically_normal().parent_path();
  std::string key =
      fs::absolute(level_file).lexically_normal().lexically_proximate(folder).generic_string();
  if (!is_first) key += "#" + level_name;
  Project project{.level_header = fmt::format("[level.{}]", toml_quoted(key))};
  if (!file) return project;

  project.file = file->string();
  const toml::table root = read_toml_file(*file);
  check_keys(root, {"tuning", "roles", "level", "godot", "game"});
  if (const toml::node* roles = find_key(root, "roles")) {
    read_roles(as_table(*roles, "roles"), project);
  }
  const toml::node* levels = find_key(root, "level");
  if (levels == nullptr) return project;
  // The bare path sorts before `path#Name`, so the more exact table has the last word.
  for (const auto& [path, node] : as_table(*levels, "level")) {
    std::string typed(path.str());
    std::replace(typed.begin(), typed.end(), '\\', '/');
    if (!node.is_table()) {
      throw Error(place_of(node), "name the level first, as in [level.\"maps/one.tmx\"]");
    }
    check_keys(*node.as_table(), {"spawn", "goal"});
    const toml::node* spawn = find_key(*node.as_table(), "spawn");
    const toml::node* goal = find_key(*node.as_table(), "goal");
    const auto point = spawn != nullptr ? std::optional(as_point(*spawn, "spawn")) : std::nullopt;
    const auto rect = goal != nullptr ? std::optional(as_rect(*goal, "goal")) : std::nullopt;

    const std::size_t hash = typed.rfind('#');
    const fs::path whole = folder / typed;
    const fs::path before_hash = folder / typed.substr(0, hash);
    std::error_code ignored;
    if (!fs::exists(whole, ignored) && !fs::exists(before_hash, ignored)) {
      warnings.push_back(fmt::format(
          "{}: there is no level '{}', so this table does nothing; correct the path, or remove it",
          place_of(node), path.str()));
    }
    const bool by_name = hash != std::string::npos && !level_name.empty() &&
                         equal_ignoring_case(typed.substr(hash + 1), level_name) &&
                         fs::equivalent(before_hash, level_file, ignored);
    if (!by_name && !(is_first && fs::equivalent(whole, level_file, ignored))) continue;
    if (point) project.spawn = point;
    if (rect) project.goal = rect;
  }
  return project;
}

std::string toml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      quoted += fmt::format("\\u{:04X}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

}  // namespace surefoot
