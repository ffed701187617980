#include "harness/run/cursor.hpp"

#include <gtest/gtest.h>

#include "harness/search/random.hpp"
#include "solve/vault.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot::testing {
namespace {

const Setup kSetup;

class AnyCursor : public ::testing::TestWithParam<bool> {
 protected:
  GameType game = GetParam() ? game_type<SavingVault>() : game_type<Vault>();
  Cursor cursor{game, kSetup};
};

TEST_P(AnyCursor, IsAlwaysWhereAFreshGameWouldBe) {
  Random random(1);
  std::vector<std::vector<Input>> marked(1);
  std::vector<Input> played;
  for (int action = 0; action < 2000; ++action) {
    const auto mark = static_cast<Cursor::Mark>(random.below(marked.size()));
    const std::size_t choice = random.below(20);
    if (choice < 9) {
      const std::vector inputs(random.below(3), walk(random.chance(50) ? 1 : -0.5));
      played.insert(played.end(), inputs.begin(), inputs.end());
      cursor.step(inputs);
    } else if (choice < 15) {
      ASSERT_EQ(cursor.mark(), marked.size());
      marked.push_back(played);
    } else if (choice < 19) {
      cursor.go_to(mark);
      played = marked[mark];
    } else {
      cursor.unwind_to(mark);
      played = marked[mark];
      marked.resize(mark + 1);
    }
    ASSERT_EQ(cursor.inputs(), played);
    ASSERT_EQ(cursor.tick(), played.size());
    const Trace fresh = run_inputs(game, kSetup, played);
    ASSERT_TRUE(std::ranges::equal(cursor.row(), fresh.row(played.size())));
  }
}

TEST_P(AnyCursor, GivesARowForEachInput) {
  const std::span<const double> rows = cursor.run(std::vector{walk(1), walk(0.5)}).rows;
  EXPECT_EQ(std::vector(rows.begin(), rows.end()),
            (std::vector<double>{4, 0, 1, 0, 0, 6, 0, 2, 0, 0}));
}

TEST_P(AnyCursor, CountsTheTicksThatItReplays) {
  cursor.step(std::vector(10, walk(1)));
  const Cursor::Mark early = cursor.mark();
  cursor.step(std::vector(5, walk(-1)));
  const Cursor::Mark late = cursor.mark();
  const bool snapshots = GetParam();
  cursor.go_to(early);
  EXPECT_EQ(cursor.ticks_spent(), snapshots ? 15 : 25);
  cursor.go_to(late);
  EXPECT_EQ(cursor.ticks_spent(), snapshots ? 15 : 30) << "going forward needs no new game";
}

TEST_P(AnyCursor, CountsTheMemoryOfItsMarks) {
  const std::size_t before = cursor.snapshot_bytes() + cursor.log_bytes();
  for (int i = 0; i < 100; ++i) cursor.mark();
  EXPECT_GT(cursor.snapshot_bytes() + cursor.log_bytes(), before + 100 * game.snapshot_size);
}

INSTANTIATE_TEST_SUITE_P(, AnyCursor, ::testing::Bool(), [](const auto& each) {
  return each.param ? "WithSnapshots" : "WithoutSnapshots";
});

}  // namespace
}  // namespace surefoot::testing
