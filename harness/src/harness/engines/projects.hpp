#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "surefoot/core/any_game.hpp"

namespace surefoot {

using WarningSink = std::function<void(const std::string&)>;

/// The game that a `surefoot.toml` with this text names, by its `[godot]` or `[game]` table.
/// Nothing if it has neither. Throws `Error` if the game can't be started.
[[nodiscard]] std::optional<GameType> game_of_project(std::string_view text,
                                                      const std::filesystem::path& project_file,
                                                      const WarningSink& warn);

/// Finds the game that a file or a folder belongs to, and starts each game once.
class Projects {
 public:
  /// `own` is the executable's game, and must outlive this. `warn` is called by one thread at a
  /// time, and once for each warning.
  Projects(const GameType& own, WarningSink warn);

  /// That of the nearest `surefoot.toml` above `path`. Null if there is no such file.
  [[nodiscard]] const GameType* find(const std::filesystem::path& path);

 private:
  const GameType& own_;
  WarningSink warn_;
  std::map<std::filesystem::path, std::optional<GameType>> games_;
};

}  // namespace surefoot
