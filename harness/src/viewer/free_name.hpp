#pragma once

#include <filesystem>
#include <string>

namespace surefoot::viewer {

/// The first of `stem`-1, `stem`-2, ... with `extension` that is neither a file, nor being
/// recorded, nor the name of a script.
[[nodiscard]] std::filesystem::path free_name(const std::filesystem::path& stem,
                                              const std::string& extension);

}  // namespace surefoot::viewer
