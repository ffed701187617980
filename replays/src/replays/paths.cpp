#include "replays/paths.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/os/os.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {

namespace fs = std::filesystem;

bool names_tuning_file(const std::string& tuning) {
  return tuning.find_first_of("/\\.") != std::string::npos;
}

namespace replays {
namespace {

// Drops "." and "folder/..", but only where that leads to the same file: not after a link.
fs::path normalised(const fs::path& path) {
  fs::path result;
  for (const fs::path& part : path) {
    if (part.empty() || part == ".") continue;
    std::error_code ignored;
    if (part == ".." && result.has_filename() && result.filename() != ".." &&
        !fs::is_symlink(result, ignored)) {
      result = result.parent_path();
    } else {
      result /= part;
    }
  }
  return result.empty() ? "." : result;
}

fs::path absolute_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
  if (error) throw Error(path, "can't be located: " + error.message());
  return os::spelt_as_on_disk(normalised(absolute));
}

fs::path without_links(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real;
}

std::ptrdiff_t steps_up(const fs::path& path) { return std::count(path.begin(), path.end(), ".."); }

// The path between the names as given is preferred, as it keeps a linked folder inside its project.
// That between the real folders is used where links make it wrong, or take it further up.
fs::path relative_path(const fs::path& folder, const fs::path& file) {
  const fs::path from = absolute_path(folder);
  const fs::path to = absolute_path(file);
  const fs::path named = to.lexically_relative(from);
  const fs::path real =
      (without_links(to.parent_path()) / to.filename()).lexically_relative(without_links(from));
  if (from.root_name() != to.root_name()) return to;  // No path leads to another drive.
  const bool leads_there = !named.empty() && without_links(from / named) == without_links(to);
  return leads_there && steps_up(named) <= steps_up(real) ? named : real;
}

bool is_resource(const fs::path& level) { return level.string().starts_with("res://"); }

template <class Convert>
Recipe with_paths(Recipe recipe, Convert convert) {
  if (!recipe.level.empty() && !is_resource(recipe.level)) recipe.level = convert(recipe.level);
  if (names_tuning_file(recipe.tuning)) {
    recipe.tuning = convert(recipe.tuning).generic_string();
    if (!names_tuning_file(recipe.tuning)) recipe.tuning.insert(0, "./");
  }
  return recipe;
}

}  // namespace

std::string level_text(const fs::path& level) {
  return is_resource(level) ? level.string() : level.generic_string();
}

fs::path replay_base(const fs::path& replay) {
  return find_project_file(replay.parent_path()).value_or(replay).parent_path();
}

Recipe relative_to(const fs::path& folder, Recipe recipe) {
  return with_paths(std::move(recipe),
                    [&](const fs::path& file) { return relative_path(folder, file); });
}

Recipe resolved_from(const fs::path& folder, Recipe recipe) {
  return with_paths(std::move(recipe),
                    [&](const fs::path& file) { return normalised(folder / file); });
}

}  // namespace replays
}  // namespace surefoot
