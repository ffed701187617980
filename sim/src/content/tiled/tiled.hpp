#pragma once

#include <filesystem>
#include <string>

#include "content/maps/map.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {

/// Reads an orthogonal Tiled map from decoded XML or JSON. Tilesets and templates, in either
/// syntax, are found from `path`; images are never opened. Text objects are left out.
/// `text` is parsed in place, so move a large one in.
///
/// Throws `Error` naming the place of whatever is broken, unsupported or past a limit.
[[nodiscard]] Map read_tiled_map(std::string text, const std::filesystem::path& path,
                                 Warnings& warnings);

}  // namespace surefoot
