// Not for users to include: `cli/main.hpp` brings it.
#pragma once

#include <vector>

#include "surefoot/harness/command.hpp"

namespace surefoot {

/// The commands that open a window. They need a game with the `Draws` hook.
[[nodiscard]] std::vector<Command> viewer_commands();

}  // namespace surefoot
