#pragma once

#include <filesystem>
#include <string_view>

#include "surefoot/sim/level.hpp"
#include "toml/toml_file.hpp"

namespace surefoot {

/// Reads decoded text. Throws `Error` at "path:line".
[[nodiscard]] Level parse_toml_level(std::string_view text, const std::filesystem::path& path);

/// `[x, y]` and `[left, top, width, height]`, as project files write them too. Each throws `Error`
/// at the value's line, naming `key`.
[[nodiscard]] Vec2 as_point(const toml::node& node, std::string_view key);
[[nodiscard]] Rect as_rect(const toml::node& node, std::string_view key);

}  // namespace surefoot
