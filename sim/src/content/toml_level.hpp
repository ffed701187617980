#pragma once

#include <filesystem>
#include <string_view>

#include "surefoot/sim/level.hpp"

namespace surefoot {

/// Reads decoded text. Throws `Error` at "path:line".
[[nodiscard]] Level parse_toml_level(std::string_view text, const std::filesystem::path& path);

}  // namespace surefoot
