// For the commands that write a script.
#pragma once

#include <filesystem>

#include "surefoot/harness/setups.hpp"

namespace surefoot {

/// A replay's settings may hold a design goal and the value that `--set` put over it, but a script
/// can't give both. The values that the goals led to then stand in for them.
[[nodiscard]] Layer without_rival_goals(const GameInfo& game, const Layer& settings,
                                        const Params& values);

/// A replay holds no expectations, so those of the script that `output` replaces are lost.
[[nodiscard]] Warnings dropped_expectations(const std::filesystem::path& output);

}  // namespace surefoot
