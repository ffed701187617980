#pragma once

#include "content/maps/json_file.hpp"
#include "content/maps/limits.hpp"
#include "content/maps/map.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {

/// `level` holds its `layerInstances`, and `definitions` is its project's `defs`.
[[nodiscard]] Map read_ldtk_layers(const Json& level, const Json& definitions, MapLimits& limits,
                                   Warnings& warnings);

}  // namespace surefoot
