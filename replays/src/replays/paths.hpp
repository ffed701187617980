#pragma once

// A recipe's paths as files hold them, relative to a folder, and as programs use them.

#include <filesystem>

#include "surefoot/replays/recipe.hpp"

namespace surefoot::replays {

/// The folder of the replay's project, or without one, of the replay.
[[nodiscard]] std::filesystem::path replay_base(const std::filesystem::path& replay);

/// With forward slashes, of which a `res://` path keeps both.
[[nodiscard]] std::string level_text(const std::filesystem::path& level);

/// An empty `folder` is the working one. A `res://` path is the game's to resolve, and stays.
[[nodiscard]] Recipe relative_to(const std::filesystem::path& folder, Recipe recipe);
[[nodiscard]] Recipe resolved_from(const std::filesystem::path& folder, Recipe recipe);

}  // namespace surefoot::replays
