#pragma once

// Saving changes to a tuning file that a person wrote.

#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/core/tuning.hpp"

namespace surefoot {

struct TuningEdit {
  /// Null keeps the file's.
  const Preset* preset = nullptr;
  /// Over the file's, each in turn: of a value and its design goal, the later wins.
  Layer settings{};
  /// Keys to take out first, so that the preset gives them again.
  std::vector<std::string> unset{};
};

/// `text`, the decoded content of `path`, with the edit made and its comments, layout and order
/// kept. It reads back as the file did with the settings over it. To that end a value replaces its
/// design goal and a goal its value, what else a lost goal derived is written out, and keys that no
/// longer apply go. Throws `Error` for a file or a setting that is wrong.
[[nodiscard]] std::string edit_tuning(std::string text, const std::filesystem::path& path,
                                      const GameInfo& game, const TuningEdit& edit);

/// Edits the file at `path`, or makes it, whole or not at all and in its own encoding.
void save_tuning(const std::filesystem::path& path, const GameInfo& game, const TuningEdit& edit);

/// The same, but the result goes to `path` from `source`. An empty `source` is an empty file.
void save_tuning_as(const std::filesystem::path& path, const std::filesystem::path& source,
                    const GameInfo& game, const TuningEdit& edit);

}  // namespace surefoot
