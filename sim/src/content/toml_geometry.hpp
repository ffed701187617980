#pragma once

// Points and rectangles as level and project files write them. Each throws `Error` at the value's
// line, naming `key`.

#include "surefoot/core/geometry.hpp"
#include "toml/toml_file.hpp"

namespace surefoot {

/// `[x, y]`
[[nodiscard]] Vec2 as_point(const toml::node& node, std::string_view key);

/// `[left, top, width, height]`
[[nodiscard]] Rect as_rect(const toml::node& node, std::string_view key);

}  // namespace surefoot
