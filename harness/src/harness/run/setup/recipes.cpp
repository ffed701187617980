#include "harness/run/setup/recipes.hpp"

#include "surefoot/core/files.hpp"

namespace surefoot {

namespace fs = std::filesystem;

bool overrides_anything(const Recipe& overrides) {
  return !overrides.level.empty() || !overrides.tuning.empty() || !overrides.settings.empty() ||
         overrides.spawn || overrides.goal || overrides.seed;
}

fs::path level_file(const fs::path& level) {
  std::error_code ignored;
  if (fs::exists(level, ignored)) return level;
  const std::string name = level.filename().string();
  return level.parent_path() / name.substr(0, name.rfind('#'));
}

Recipe recipe_to_save(const Prepared& prepared, const fs::path& folder, const fs::path& output) {
  const auto project_of = [](const fs::path& place) {
    return find_project_file(fs::absolute(place / "."));
  };
  Recipe recipe = prepared.recipe;
  if (project_of(folder) != project_of(output.parent_path())) recipe.tuning = prepared.tuning_name;
  return recipe;
}

}  // namespace surefoot
