#pragma once

#include <filesystem>

#include "surefoot/harness/command.hpp"
#include "surefoot/replays/replay.hpp"

namespace surefoot {

/// `play`, for a game with a window of its own. It records to `output`, and then checks that the
/// run replays without the window. What was played is saved even if the game crashes.
Exit play_in_own_window(Context& context, const ReplayHeader& header,
                        const std::filesystem::path& output);

}  // namespace surefoot
