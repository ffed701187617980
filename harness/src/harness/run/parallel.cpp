#include "harness/run/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

namespace surefoot {
namespace {

/// How many threads the loop has that this thread is working for; 0 outside any.
thread_local std::size_t team_size = 0;

class InTeam {
 public:
  explicit InTeam(std::size_t size) : before_(std::exchange(team_size, size)) {}
  InTeam(const InTeam&) = delete;
  InTeam& operator=(const InTeam&) = delete;
  ~InTeam() { team_size = before_; }

 private:
  std::size_t before_;
};

std::size_t threads_for(const GameInfo& game, std::size_t jobs) {
  if (!game.independent || jobs == 1) return 1;
  if (team_size != 0) return team_size;
  // oneTBB prints a warning if it is asked for more threads than there are cores.
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return jobs == 0 ? cores : std::min(jobs, cores);
}

}  // namespace

void for_each_index(const GameInfo& game, std::size_t jobs, std::size_t count,
                    const std::function<void(std::size_t)>& work) {
  const std::size_t threads = threads_for(game, jobs);
  const auto call = [&](std::size_t index) {
    const InTeam member(threads);
    work(index);
  };
  const auto share_out = [&] { tbb::parallel_for(std::size_t{0}, count, call); };
  if (threads == 1) {
    for (std::size_t index = 0; index < count; ++index) call(index);
  } else if (team_size != 0) {
    // Otherwise a thread that waits here could take up another outer item, and hold two at once.
    tbb::this_task_arena::isolate(share_out);
  } else {
    tbb::task_arena(static_cast<int>(threads)).execute(share_out);
  }
}

}  // namespace surefoot
