#pragma once

#include <cstddef>
#include <functional>

#include "surefoot/core/game.hpp"

namespace surefoot {

/// Calls `work` once with each index below `count`, on up to `jobs` threads (0: one for each core).
/// Unless the game's instances are independent, the calls are made in order on this thread.
/// A call from inside `work` shares the threads of the outermost one, and never adds to them.
void for_each_index(const GameInfo& game, std::size_t jobs, std::size_t count,
                    const std::function<void(std::size_t)>& work);

}  // namespace surefoot
