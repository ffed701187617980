#include "harness/engines/projects.hpp"

#include <mutex>
#include <set>

#include "harness/engines/godot/godot_engine.hpp"
#include "harness/engines/remote/remote_engine.hpp"
#include "harness/engines/remote/settings.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {

namespace fs = std::filesystem;

std::optional<GameType> game_of_project(std::string_view text, const fs::path& project_file,
                                        const WarningSink& warn) {
  toml::table table;
  try {
    table = parse_toml(text, project_file);
  } catch (const Error&) {
    // A command that needs no setting works on the executable's own game despite a mistake here.
    const std::string lower = lower_case(text);
    if (lower.find("godot") != std::string::npos || lower.find("[game") != std::string::npos) throw;
  }
  const toml::node* godot = find_key(table, "godot");
  const toml::node* game = find_key(table, "game");
  if (godot != nullptr && game != nullptr) {
    throw Error(place_of(*game), "[game] and [godot] both name a game; keep one");
  }
  if (godot != nullptr) {
    godot::Settings settings = godot::read_settings(as_table(*godot, "godot"), project_file);
    settings.program.warn = warn;
    return game_of(godot::make_engine(settings));
  }
  if (game == nullptr) return std::nullopt;
  remote::Program program = remote::read_game_table(as_table(*game, "game"), project_file);
  program.warn = warn;
  return game_of(std::make_shared<remote::RemoteEngine>(std::move(program)));
}

Projects::Projects(const GameType& own, WarningSink warn) : own_(own) {
  struct Said {
    std::mutex mutex;
    std::set<std::string> warnings;
  };
  warn_ = [said = std::make_shared<Said>(), warn = std::move(warn)](const std::string& warning) {
    const std::scoped_lock lock(said->mutex);
    if (said->warnings.insert(warning).second) warn(warning);
  };
}

const GameType* Projects::find(const fs::path& path) {
  std::error_code ignored;
  const auto file = find_project_file(fs::is_directory(path, ignored) ? path : path.parent_path());
  if (!file) return nullptr;
  const fs::path key = fs::weakly_canonical(file->parent_path() / ".", ignored);
  auto found = games_.find(key);
  if (found == games_.end()) {
    found = games_.emplace(key, game_of_project(read_text_file(*file), *file, warn_)).first;
  }
  return found->second ? &*found->second : &own_;
}

}  // namespace surefoot
