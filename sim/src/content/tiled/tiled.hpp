#pragma once

#include <filesystem>
#include <string_view>

#include "content/maps/map.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {

/// Reads an orthogonal Tiled map from decoded XML or JSON. Tilesets and templates, in either
/// syntax, are found from `path`; images are never opened. Text objects are left out.
///
/// Throws `Error` naming the place of whatever is broken, unsupported or past a limit.
[[nodiscard]] Map read_tiled_map(std::string_view text, const std::filesystem::path& path,
                                 Warnings& warnings);

}  // namespace surefoot
