#pragma once

#include "surefoot/core/game.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot {

/// Reads the level that `request` names, with its spawn and goal in place of the file's. An empty
/// path gives the playground. Throws `Error`, naming the file and the line.
[[nodiscard]] Level read_level(const LevelRequest& request, Warnings& warnings);

}  // namespace surefoot
