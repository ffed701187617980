#pragma once

#include <filesystem>
#include <string_view>

#include "content/maps/json_file.hpp"
#include "content/maps/limits.hpp"
#include "content/maps/map.hpp"

namespace surefoot {

/// Reads one level, in its own coordinates. `text` is that of `path`: a project, or a `.ldtkl` file
/// in its project's folder of levels. `level_name` is `Level`, `World/Level`, or empty for the
/// first. Throws `Error`, naming the file and the line.
[[nodiscard]] Map read_ldtk_map(std::string text, const std::filesystem::path& path,
                                std::string_view level_name, Warnings& warnings);

/// `level` holds its `layerInstances`, and `definitions` is its project's `defs`.
[[nodiscard]] Map read_ldtk_layers(const Json& level, const Json& definitions, MapLimits& limits,
                                   Warnings& warnings);

}  // namespace surefoot
