#pragma once

// The TOML files that choose a tuning, for any game.

#include <filesystem>
#include <string>
#include <string_view>

#include "surefoot/core/tuning.hpp"

namespace surefoot {

/// A preset, and what a file sets over it.
struct BaseTuning {
  /// Null for the game's default.
  const Preset* preset = nullptr;
  Layer settings{};
};

/// Throws `Error` at `place` if the game has no preset of that name.
[[nodiscard]] const Preset& preset_named(const GameInfo& game, const std::string& name,
                                         const std::string& place);

/// Throws `Error` at "file:line" for bad TOML or a value of the wrong type. Unknown keys and ranges
/// are left to `resolve_tuning`.
[[nodiscard]] BaseTuning read_tuning_file(const std::filesystem::path& path, const GameInfo& game);

/// The same, for the decoded text of the file at `path`.
[[nodiscard]] BaseTuning parse_tuning(std::string_view text, const std::filesystem::path& path,
                                      const GameInfo& game);

/// A preset or a file, as in `Recipe::tuning`, and the place that named it.
struct TuningChoice {
  std::string name{};
  std::string place{};
};

/// The `tuning` of a `surefoot.toml`. Its name is empty if the project has no default.
[[nodiscard]] TuningChoice read_project_tuning(const std::filesystem::path& project_file);

}  // namespace surefoot
