#pragma once

#include <filesystem>
#include <string>

namespace surefoot {

/// The first of `stem`-1, `stem`-2, ... with `extension` that is neither a file, nor being
/// recorded, nor the name of a script.
[[nodiscard]] std::filesystem::path free_name(const std::filesystem::path& stem,
                                              const std::string& extension);

/// Copies a recording that is about to be replaced to a free name beside it, and gives that. Empty
/// if there is none to keep.
std::filesystem::path set_aside(const std::filesystem::path& recording);

}  // namespace surefoot
