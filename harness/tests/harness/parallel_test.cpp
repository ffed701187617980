#include "harness/run/parallel.hpp"

#include <gtest/gtest.h>

#include <mutex>
#include <set>
#include <thread>

namespace surefoot {
namespace {

TEST(ForEachIndex, ANestedLoopDoesAllItsWorkOnTheOuterOnesThreads) {
  const GameInfo game{.independent = true};
  for (const std::size_t jobs : {1, 2}) {
    std::mutex mutex;
    std::set<std::thread::id> threads;
    std::multiset<std::size_t> calls;
    for_each_index(game, jobs, 4, [&](std::size_t outer) {
      for_each_index(game, 0, 25, [&](std::size_t inner) {
        // Long enough for an idle thread to join in, if it may.
        std::this_thread::sleep_for(std::chrono::microseconds(500));
        const std::scoped_lock lock(mutex);
        threads.insert(std::this_thread::get_id());
        calls.insert(outer * 25 + inner);
      });
    });
    if (jobs == 1) {
      EXPECT_EQ(threads, std::set{std::this_thread::get_id()});
    }
    for (std::size_t index = 0; index < 100; ++index) EXPECT_EQ(calls.count(index), 1U);
  }
}

}  // namespace
}  // namespace surefoot
