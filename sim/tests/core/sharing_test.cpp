#include <gtest/gtest.h>

#include <atomic>
#include <bit>
#include <cstdint>
#include <future>
#include <vector>

#include "core/frozen_bytes.hpp"
#include "core/recent_cache.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::testing {
namespace {

class Recent : public ::testing::Test {
 protected:
  /// With its key of one letter, each takes `size` bytes.
  std::shared_ptr<const std::string> get(char key, std::size_t size = 25) {
    return cache.get({&key, 1}, [&](std::string_view /*key*/) {
      ++made;
      return std::string(size - 1, key);
    });
  }
  /// How many values had to be made.
  int use(std::string_view keys, std::size_t size = 25) {
    made = 0;
    for (const char key : keys) EXPECT_EQ(get(key, size)->front(), key);
    return made;
  }

  RecentCache<std::string> cache{100};
  std::atomic<int> made = 0;
};

TEST_F(Recent, DropsTheLeastRecentlyUsedPastItsLimit) {
  EXPECT_EQ(use("abcdabcda"), 4);
  EXPECT_EQ(use("e"), 1);
  EXPECT_EQ(use("acde"), 0);
  EXPECT_EQ(use("b"), 1);
}

TEST_F(Recent, KeepsTwoOfAnySizeAndThoseInUse) {
  EXPECT_EQ(use("abab", 1000), 2);
  const auto held = get('a');
  EXPECT_EQ(use("cde", 1000), 3);
  EXPECT_EQ(use("ae"), 0);
  EXPECT_EQ(use("b"), 1);
}

TEST_F(Recent, MakesAValueOnceForAllThreads) {
  std::vector<std::future<std::shared_ptr<const std::string>>> threads(8);
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] { return get('a', 1 << 22); });
  }
  for (auto& thread : threads) EXPECT_EQ(thread.get(), get('a'));
  EXPECT_EQ(made, 1);
}

TEST_F(Recent, TriesAgainAfterAFailure) {
  EXPECT_THROW(cache.get("a", [](std::string_view) -> std::string { throw Error("no"); }), Error);
  EXPECT_EQ(use("aa"), 1);
}

constexpr std::size_t kLarge = 100'000;

TEST(SameBytes, SeesAChangeOutsideWhatIsFrozen) {
  const std::string a(kLarge, 'x');
  std::string b = a;
  const FrozenBytes all_of_a(a);
  const FrozenBytes most_of_b(std::string_view{b}.substr(10, kLarge - 20));
  for (const std::size_t at : {std::size_t{0}, std::size_t{9}, kLarge - 10, kLarge - 1}) {
    EXPECT_TRUE(same_bytes(a, b));
    b[at] = 'y';
    EXPECT_FALSE(same_bytes(a, b)) << at;
    b[at] = 'x';
  }
}

TEST(SameBytes, ComparesFrozenBytesOnceAndForgetsThemWhenTheyThaw) {
  const std::string a(kLarge, 'x');
  std::string b = a;
  const FrozenBytes all_of_a(a);
  {
    const FrozenBytes all_of_b(b);
    EXPECT_TRUE(same_bytes(a, b));
    b[500] = 'y';  // Only a broken promise can show that they aren't read again.
    EXPECT_TRUE(same_bytes(a, b));
  }
  EXPECT_FALSE(same_bytes(a, b));
  const FrozenBytes again(b);
  EXPECT_FALSE(same_bytes(a, b));
}

TEST(LentCopies, AreExactAndReuseTheStringOfTheSameMiddle) {
  const auto lend = [](const std::string& original) {
    std::string copy;
    const LentCopy loan(copy, original);
    EXPECT_TRUE(copy == original);
    return std::bit_cast<std::uintptr_t>(copy.data());
  };
  std::string level(kLarge, 'x');
  const std::uintptr_t first = lend(level);
  level.front() = 's';
  EXPECT_EQ(lend(level + "a goal"), first);
  EXPECT_EQ(lend(level), first);
  level[kLevelEndBytes] = 'y';
  EXPECT_NE(lend(level), first);
}

}  // namespace
}  // namespace surefoot::testing
