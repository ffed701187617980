// Not for users to include: `replays/recorder.hpp` brings it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "surefoot/core/geometry.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot {

/// Where a setup comes from: what a script's header, a replay or the command line says. In memory
/// its paths are absolute or relative to the working folder; readers and writers convert them.
struct Recipe {
  /// Empty for the game's default level.
  std::filesystem::path level{};
  /// A preset's name, a file (see `names_tuning_file`), or empty for the project's default.
  std::string tuning{};
  Layer settings{};
  std::optional<Vec2> spawn{};
  std::optional<Rect> goal{};
  std::optional<std::uint64_t> seed{};
  /// For messages: the "file:line" that named each, or empty. Replays don't store them.
  std::string level_place{};
  std::string tuning_place{};
};

/// A tuning is a file if it has a folder or an extension, and otherwise a preset.
[[nodiscard]] bool names_tuning_file(const std::string& tuning);

}  // namespace surefoot
