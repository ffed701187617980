#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "core/read_log.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/run/setup/shared_levels.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

struct LastLevel {
  /// What decided which files were read.
  std::vector<fs::path> places{};
  std::vector<FileAsRead> read{};
  std::shared_ptr<FileCache> files = make_file_cache();
};

std::vector<fs::path> places_of(const fs::path& level) {
  if (level.empty()) return {};
  const fs::path file = level_file(level);
  std::error_code missing;
  return {fs::absolute(level), fs::canonical(file, missing),
          find_project_file(file.parent_path()).value_or("")};
}

// By its bytes: a test may write a file twice within one step of its time stamp.
bool is_unchanged(const FileAsRead& file) {
  try {
    return read_file(file.path) == file.bytes;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Prepared load_afresh(const GameType& game, const Recipe& recipe, const fs::path& folder) {
  SetupLoader loader(game);
  if (!has_shared_loader(game)) return loader.load(recipe, folder);
  Prepared prepared = loader.load_tuning(recipe, folder);

  static std::mutex mutex;
  static LastLevel kept;
  const std::scoped_lock lock(mutex);
  // It is put back only if it loads: a file that is missing isn't in the log.
  LastLevel last = std::exchange(kept, {});
  const std::vector<fs::path> places = places_of(recipe.level);
  if (places != last.places || !std::ranges::all_of(last.read, is_unchanged)) last = {places};
  {
    const ReadLog log(last.read);
    prepared.setup.level = cached_level(game, *last.files, recipe);
  }
  kept = std::move(last);
  return prepared;
}

}  // namespace surefoot
