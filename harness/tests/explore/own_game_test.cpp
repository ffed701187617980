// Searches of games that give no hints.

#include "explore/dungeon.hpp"
#include "explore/support.hpp"
#include "harness/search/explore/exploration.hpp"
#include "harness/search/explore/traps.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot::testing {
namespace {

class ExploreDungeon : public ::testing::TestWithParam<bool> {
 protected:
  Exploration explore(Dungeon::Gate gate) {
    setup.seed = gate;
    return explore_level(game, setup, {.limits = {.ticks = 20'000'000}});
  }

  GameType game = GetParam() ? game_type<SavingDungeon>() : game_type<Dungeon>();
  surefoot::Setup setup;
};

TEST_P(ExploreDungeon, FindsThatARoomIsATrapOnlyWithoutTheKey) {
  const Exploration found = explore(Dungeon::kNever);
  EXPECT_TRUE(found.is_complete());
  EXPECT_TRUE(found.coverage.reaches_goal);
  ASSERT_EQ(found.traps.size(), 1);
  const Trace trace = run_inputs(game, setup, found.traps[0].inputs);
  EXPECT_GE(found.traps[0].position().x, Dungeon::kGate);
  EXPECT_EQ(trace.at(trace.rows() - 1, find_column(trace.fields, "key").value_or(0)), 0);
}

TEST_P(ExploreDungeon, AllowsForASwitch) { EXPECT_TRUE(explore(Dungeon::kByLever).traps.empty()); }

TEST_P(ExploreDungeon, AllowsForASwitchThatNoFieldShows) {
  EXPECT_TRUE(explore(Dungeon::kByHiddenLever).traps.empty());
}

TEST_P(ExploreDungeon, WaitsForAGateToOpen) {
  EXPECT_TRUE(explore(Dungeon::kAfterAWait).traps.empty());
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutSnapshots, ExploreDungeon, ::testing::Bool());

/// The floor ends at x -100, and nothing is below it.
struct Cliff {
  explicit Cliff(const Setup& /*setup*/) {}

  static const GameInfo& info() {
    static const GameInfo game{
        .name = "cliff",
        .axes = {"walk"},
        .roles = {.x = "x", .y = "y", .on_floor = "on_floor", .finished = "out"}};
    return game;
  }

  void step(Input input) {
    at.x += 4 * input.axis(0);
    if (at.x < -100 || at.y > 0) at.y += 8;
  }

  void observe(Fields& fields) const {
    fields("x", at.x);
    fields("y", at.y);
    fields("on_floor", at.y == 0);
    fields("out", at.y == 0 && at.x > 100);
  }

  [[nodiscard]] Vec2 save() const { return at; }
  void restore(const Vec2& saved) { at = saved; }

  Vec2 at;
};

TEST(FindTraps, SaysThatGroundBeyondAnEscapeWasNotSearchedInFull) {
  const GameType game = game_type<SavingDungeon>();
  const surefoot::Setup setup{.seed = Dungeon::kByLever};
  int cut_short_with_ticks_left = 0;
  for (const std::uint64_t ticks : {150'000, 300'000}) {
    Search search(game, setup);
    const solver::RouteProblem problem(search, {}, {});
    const Cursor::Mark start = problem.mark_start();
    // On a blank map the start itself is a suspect, and all else lies beyond the way out of it.
    mapping::Map map = mapping::blank_map(problem, start);
    mapping::Mapper mapper(problem, map, start);
    const Budget budget = search.budget.part(ticks);
    const mapping::Limit limit = mapping::find_traps(problem, map, mapper, budget).limit;
    cut_short_with_ticks_left += limit == mapping::Limit::kBudget && !budget.exhausted() ? 1 : 0;
    const bool has_more_to_try = mapper.search(search.budget.part(1), 0) != mapping::Limit::kNone;
    EXPECT_TRUE(limit != mapping::Limit::kNone || !has_more_to_try) << ticks;
  }
  EXPECT_GT(cut_short_with_ticks_left, 0);
}

TEST(ExploreCliff, CallsAFallThatNeverEndsATrap) {
  const Exploration found =
      explore_level(game_type<Cliff>(), {}, {.limits = {.ticks = 20'000'000}});
  EXPECT_TRUE(found.is_complete());
  ASSERT_EQ(found.traps.size(), 1);
  EXPECT_TRUE(found.traps[0].is_endless_fall);
}

/// Its snapshots miss the key, so a search seems to get through the door without fetching it.
struct ForgetfulDungeon : Dungeon {
  using Dungeon::Dungeon;
  [[nodiscard]] double save() const { return state.x; }
  void restore(const double& x) { state.x = x; }
};

TEST(ExploreForgetfulGame, ReportsNothingThatAFreshGameDoesNotRepeat) {
  const Expectation wanted{.condition = parse_condition("key and x > 100", "test")};
  const auto search = [&] {
    return explore_level(game_type<ForgetfulDungeon>(), {},
                         {.limits = {.ticks = 1'000'000}, .wanted = &wanted});
  };
  EXPECT_THAT(search, ::testing::ThrowsMessage<Error>(HasSubstr("fails on a fresh game")));
}

}  // namespace
}  // namespace surefoot::testing
