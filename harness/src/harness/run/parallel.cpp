#include "harness/run/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <utility>
#include <vector>

namespace surefoot {
namespace {

/// How many more threads the outermost loop, and those inside it, may start.
using SpareThreads = std::atomic<std::ptrdiff_t>;

/// Of the loop that this thread is working for; null outside any.
thread_local SpareThreads* team = nullptr;

class InTeam {
 public:
  explicit InTeam(SpareThreads& spare) : before_(std::exchange(team, &spare)) {}
  InTeam(const InTeam&) = delete;
  InTeam& operator=(const InTeam&) = delete;
  ~InTeam() { team = before_; }

 private:
  SpareThreads* before_;
};

bool take_one(SpareThreads& spare) {
  std::ptrdiff_t count = spare;
  while (count > 0 && !spare.compare_exchange_weak(count, count - 1)) continue;
  return count > 0;
}

}  // namespace

void for_each_index(const GameInfo& game, std::size_t jobs, std::size_t count,
                    const std::function<void(std::size_t)>& work) {
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  const bool is_serial = !game.independent || jobs == 1;
  const bool is_outermost = is_serial || team == nullptr;
  SpareThreads own =
      is_serial ? 0 : static_cast<std::ptrdiff_t>(jobs == 0 ? cores : std::min(jobs, cores)) - 1;
  SpareThreads& spare = is_outermost ? own : *team;

  std::atomic<std::size_t> next = 0;
  const auto call = [&](std::size_t index) {
    try {
      const InTeam member(spare);
      work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const auto help = [&] {
    for (std::size_t index = next++; index < count; index = next++) call(index);
    ++spare;
  };
  // Each of these waits for its thread when it is destroyed.
  std::vector<std::future<void>> helpers;
  for (std::size_t index = next++; index < count; index = next++) {
    for (std::size_t waiting = next; waiting < count && take_one(spare); ++waiting) {
      helpers.push_back(std::async(std::launch::async, help));
    }
    call(index);
  }
  // This thread only waits now, so a loop inside the last calls may start another.
  if (is_outermost) ++spare;
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace surefoot
