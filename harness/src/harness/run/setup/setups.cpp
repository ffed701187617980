#include "surefoot/harness/setups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "core/recent_cache.hpp"
#include "harness/engines/engine.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/run/setup/shared_levels.hpp"
#include "harness/run/setup/tuning_file.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Recipe overridden(Recipe recipe, const Recipe& overrides) {
  if (!overrides.level.empty()) {
    recipe.level = overrides.level;
    recipe.level_place = overrides.level_place;
  }
  if (!overrides.tuning.empty()) {
    recipe.tuning = overrides.tuning;
    recipe.tuning_place = overrides.tuning_place;
  }
  recipe.settings.insert(recipe.settings.end(), overrides.settings.begin(),
                         overrides.settings.end());
  if (overrides.spawn) recipe.spawn = overrides.spawn;
  if (overrides.goal) recipe.goal = overrides.goal;
  if (overrides.seed) recipe.seed = overrides.seed;
  return recipe;
}

/// A script's `set` lines, each at a place of its own, are one layer. A replay's settings share a
/// place, and are its script's followed by the command line's. They may hold both a design goal and
/// the value that was set over it, so each gets a layer, and the later wins as it did then.
void add_recipe_layers(const Layer& settings, std::vector<Layer>& layers) {
  if (!settings.empty() && settings.front().place != settings.back().place) {
    layers.push_back(settings);
  } else {
    for (const Setting& setting : settings) layers.push_back({setting});
  }
}

/// Where the spawn and the goal can be moved, it matters only whether they are given.
std::string cache_key(LevelRequest request, bool can_move) {
  if (can_move && request.spawn) request.spawn = Vec2{};
  if (can_move && request.goal) request.goal = Rect{};
  std::string key = request.path.string() + '\0';
  if (const auto& spawn = request.spawn) key += fmt::format("spawn {} {}", spawn->x, spawn->y);
  if (const auto& goal = request.goal) {
    key += fmt::format("goal {} {} {} {}", goal->left, goal->top, goal->right, goal->bottom);
  }
  return key;
}

/// Calls `read` unless `cache` holds `key`.
template <class Value, class Read>
const Value& cached(std::map<std::string, Value>& cache, const std::string& key, Read read) {
  const auto found = cache.find(key);
  return found != cache.end() ? found->second : cache.emplace(key, read()).first->second;
}

/// Calls `read`. If that fails because `file` is missing, the fault is at the place that named it.
template <class Read>
auto read_named(const fs::path& file, const std::string& place, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) throw;
    throw Error(place, error.what());
  }
}

}  // namespace

struct FileCache {
  /// A failure is kept too, as a bad map may take as long to read as a good one.
  struct Level {
    std::string bytes{};
    std::exception_ptr failure{};
    std::unique_ptr<FrozenBytes> frozen{};

    [[nodiscard]] std::size_t size() const { return bytes.size(); }
  };

  RecentCache<Level> levels{std::size_t{64} << 20U};
  /// Guards what follows, and a game's `load_level` that isn't known to be safe on threads.
  std::mutex mutex;
  std::map<std::string, TuningChoice> projects;
  std::map<std::string, BaseTuning> tunings;
  std::set<std::string> warnings;
};

bool has_shared_loader(const GameType& game) {
  const detail::SharedLoader::Load load = game.load_level;
  return load != nullptr && load == game.shared_loader.load;
}

namespace {

FileCache::Level load_into_cache(const GameType& game, FileCache& files,
                                 const LevelRequest& request) {
  std::unique_lock lock(files.mutex, std::defer_lock);
  if (!has_shared_loader(game)) lock.lock();
  try {
    // A game may read its level without the library's help.
    detail::note_read(level_file(request.path), "level");
    Warnings found;
    FileCache::Level level{.bytes = game.load_level(request, found)};
    level.frozen = std::make_unique<FrozenBytes>(level.bytes);
    if (!lock) lock.lock();
    files.warnings.insert(found.begin(), found.end());
    return level;
  } catch (const Error&) {
    return {.failure = std::current_exception()};
  }
}

/// Makes `level` the recipe's. `copy` is to put the bytes that it is given there.
template <class Copy>
void copy_level(const GameType& game, FileCache& files, const Recipe& recipe, std::string& level,
                Copy copy) {
  const LevelRequest request{recipe.level, recipe.spawn, recipe.goal};
  const std::shared_ptr<const FileCache::Level> loaded = files.levels.get(
      cache_key(request, has_shared_loader(game)),
      [&](std::string_view /*key*/) { return load_into_cache(game, files, request); });
  if (loaded->failure) {
    read_named(level_file(recipe.level), recipe.level_place,
               [&] { std::rethrow_exception(loaded->failure); });
  }
  copy(loaded->bytes);
  // This changes only the ends, as a loan requires.
  if (has_shared_loader(game)) game.shared_loader.move_spawn_and_goal(level, request);
}

}  // namespace

std::string cached_level(const GameType& game, FileCache& files, const Recipe& recipe) {
  std::string level;
  copy_level(game, files, recipe, level, [&](std::string_view bytes) { level = bytes; });
  return level;
}

std::unique_ptr<LentCopy> lend_level(const GameType& game, FileCache& files, const Recipe& recipe,
                                     std::string& level) {
  std::unique_ptr<LentCopy> loan;
  copy_level(game, files, recipe, level,
             [&](std::string_view bytes) { loan = std::make_unique<LentCopy>(level, bytes); });
  return loan;
}

std::shared_ptr<FileCache> make_file_cache() { return std::make_shared<FileCache>(); }

struct SetupLoader::State {
  const GameType& game;
  const Recipe overrides;
  const std::shared_ptr<FileCache> files;

  TuningChoice choose_tuning(const Recipe& recipe, const fs::path& folder) const {
    if (!recipe.tuning.empty()) return {recipe.tuning, recipe.tuning_place};
    const std::optional<fs::path> project = find_project_file(folder);
    if (!project) return {};
    const std::scoped_lock lock(files->mutex);
    return cached(files->projects, project->string(),
                  [&] { return read_project_tuning(*project); });
  }

  BaseTuning base_tuning(const TuningChoice& choice) const {
    if (choice.name.empty()) return {};
    if (!names_tuning_file(choice.name)) {
      return {.preset = &preset_named(game.info, choice.name, choice.place)};
    }
    const auto read = [&] { return read_tuning_file(choice.name, game.info); };
    const std::scoped_lock lock(files->mutex);
    return cached(files->tunings, choice.name,
                  [&] { return read_named(choice.name, choice.place, read); });
  }

  Layer level_settings(const Recipe& recipe) const {
    if (!game.engine) return {};
    return read_named(recipe.level, recipe.level_place,
                      [&] { return game.engine->level_settings(recipe.level); });
  }

  /// A stored value would later pin such a key, where it should follow a change of the others.
  void drop_following_keys(Prepared& prepared, const fs::path& folder) const {
    if (!game.engine) return;
    Layer given = base_tuning(choose_tuning(prepared.recipe, folder)).settings;
    given.insert(given.end(), prepared.recipe.settings.begin(), prepared.recipe.settings.end());
    std::erase_if(prepared.setup.params, [&](const auto& entry) {
      return game.engine->follows_other_keys(entry.first) &&
             std::ranges::none_of(given, [&](const Setting& setting) {
               return equal_ignoring_case(setting.key, entry.first);
             });
    });
  }
};

SetupLoader::SetupLoader(const GameType& game, Recipe overrides, std::shared_ptr<FileCache> files)
    : state_(std::make_unique<State>(
          State{game, std::move(overrides), files ? std::move(files) : make_file_cache()})) {}

SetupLoader::~SetupLoader() = default;

Prepared SetupLoader::load(const Recipe& recipe, const fs::path& folder) {
  Prepared prepared = load_tuning(recipe, folder);
  prepared.setup.level = cached_level(state_->game, *state_->files, prepared.recipe);
  state_->drop_following_keys(prepared, folder);
  return prepared;
}

Prepared SetupLoader::load_tuning(const Recipe& recipe, const fs::path& folder) {
  const GameInfo& game = state_->game.info;
  Prepared prepared{.recipe = overridden(recipe, state_->overrides)};
  const TuningChoice choice = state_->choose_tuning(prepared.recipe, folder);
  const BaseTuning base = state_->base_tuning(choice);

  std::vector<Layer> layers{state_->level_settings(prepared.recipe), base.settings};
  add_recipe_layers(recipe.settings, layers);
  layers.push_back(state_->overrides.settings);
  prepared.setup = {.params = resolve_tuning(game, base.preset, layers),
                    .seed = prepared.recipe.seed.value_or(0),
                    .revision = game.revision};
  const bool by_default = choice.name.empty() && !game.presets.empty();
  prepared.tuning_name = by_default ? game.presets.front().name : choice.name;
  return prepared;
}

Warnings SetupLoader::take_warnings() {
  const std::scoped_lock lock(state_->files->mutex);
  const std::set<std::string> warnings = std::exchange(state_->files->warnings, {});
  return {warnings.begin(), warnings.end()};
}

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

Recipe recipe_of(const ReplayHeader& header) {
  Recipe recipe = header.recipe;
  // A game that records for itself may have chosen a seed that no user typed.
  if (!recipe.seed && header.setup.seed != 0) recipe.seed = header.setup.seed;
  return recipe;
}

void check_replay_fits(const GameInfo& game, const ReplayHeader& header, const std::string& place) {
  if (header.game != game.name) {
    throw Error(place, fmt::format("is a replay of the game '{}', and this is '{}'; run it with "
                                   "that game's executable, or in its project",
                                   header.game, game.name));
  }
  if (header.setup.revision > game.revision) {
    throw Error(place, fmt::format("is from a newer release: it needs behaviour revision {}, and "
                                   "this build has {}; update it",
                                   header.setup.revision, game.revision));
  }
}

Trace run_inputs(const GameType& game, const Setup& setup, std::span<const Input> inputs) {
  const std::unique_ptr<Instance> instance = game.start(setup);
  Trace trace{.fields = instance->fields()};
  const std::size_t width = trace.fields.size();
  trace.cells.resize((inputs.size() + 1) * width);
  instance->observe(std::span(trace.cells).first(width));
  instance->run(inputs, std::span(trace.cells).subspan(width));
  return trace;
}

}  // namespace surefoot
