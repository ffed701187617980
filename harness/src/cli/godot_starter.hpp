#pragma once

// What `init --godot` writes.

#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/cli/starter.hpp"
#include "surefoot/harness/command.hpp"

namespace surefoot {

struct GodotStarter {
  /// As the new settings describe it.
  GameType game{};
  std::vector<StarterFile> files{};
  /// The lines of the settings that were guessed, and what is doubtful about them.
  std::vector<std::string> guesses{};
  std::vector<std::string> notes{};
};

/// Plays the game in `folder` to guess its settings. `level` may be empty. It writes nothing there.
[[nodiscard]] GodotStarter godot_starter(const std::filesystem::path& folder,
                                         const std::filesystem::path& level, Context& context);

}  // namespace surefoot
