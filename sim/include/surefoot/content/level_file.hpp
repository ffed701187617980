// Not for users to include: it serves surefoot's own code.
#pragma once

#include "surefoot/core/game.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot {

/// Reads the TOML, Tiled or LDtk level that `request` names, as the nearest `surefoot.toml` says.
/// The request's spawn and goal win over the project's, and those over the file's. An empty
/// path gives the playground. Throws `Error`, naming the file and the line.
[[nodiscard]] Level read_level(const LevelRequest& request, Warnings& warnings);

}  // namespace surefoot
