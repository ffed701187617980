#pragma once

#include <string>
#include <vector>

#include "content/maps/map.hpp"
#include "content/roles/project.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/level_description.hpp"

namespace surefoot {

struct MapLevel {
  Level level{};
  std::vector<LayerRole> layers{};
  /// Worth showing in `level`, but not on every run.
  Warnings notes{};
};

/// Gives everything in `map` its role, and merges the tiles. The spawn and goal of `project` only
/// silence doubts; the caller applies them. Throws `Error` past a limit. `place` names the map.
[[nodiscard]] MapLevel level_from_map(const Map& map, const Project& project,
                                      const std::string& place, Warnings& warnings);

}  // namespace surefoot
