#pragma once

#include <filesystem>
#include <optional>

#include "surefoot/harness/results.hpp"

namespace surefoot {

/// Looks for state that the game's snapshots leave out, by rewinding and rerunning a replay. The
/// game must have snapshots, and a plain run must give the replay's bits.
[[nodiscard]] std::optional<Nondeterminism> check_rewinds(const GameType& game,
                                                          const std::filesystem::path& replay);

}  // namespace surefoot
