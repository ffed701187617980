#pragma once

#include <filesystem>

#include "surefoot/harness/setups.hpp"

namespace surefoot {

/// Whether a recipe says anything at all.
[[nodiscard]] bool overrides_anything(const Recipe& overrides);

/// The file that holds a level: its path without a `#Name` at the end.
[[nodiscard]] std::filesystem::path level_file(const std::filesystem::path& level);

/// The recipe for a replay or script at `output`, of a setup that was loaded for `folder`. In
/// another project the default tuning is another, so there it names the one that was used.
[[nodiscard]] Recipe recipe_to_save(const Prepared& prepared, const std::filesystem::path& folder,
                                    const std::filesystem::path& output);

}  // namespace surefoot
