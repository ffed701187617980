#include "harness/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace surefoot {

void for_each_index(const GameInfo& game, std::size_t jobs, std::size_t count,
                    const std::function<void(std::size_t)>& work) {
  if (!game.independent || jobs == 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  // oneTBB prints a warning if it is asked for more threads than there are cores.
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  tbb::task_arena arena(static_cast<int>(jobs == 0 ? cores : std::min(jobs, cores)));
  arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

}  // namespace surefoot
