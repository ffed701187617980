#include "workload/planted.hpp"

#include <gtest/gtest.h>

#include "harness/search/explore/exploration.hpp"
#include "surefoot/sim/simulator.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

TEST(Reach, OfAJumpUpAWallIsItsHeight) {
  // It rises for 26 ticks: at 420 px/s on the first, and 980/60 px/s slower on each after it.
  const double height = (26 * 420 - 980.0 / 60 * (25 * 26 / 2.0)) / 60;
  EXPECT_NEAR(measure_reach(default_setup({.spawn = Vec2{}}).params).wall, height, 0.5);
}

class Planted : public ::testing::TestWithParam<int> {};

TEST_P(Planted, EveryTrapAndSkipIsFoundAndNoOtherTrap) {
  const PlantedLevel level = generate_planted_level(GetParam());
  const Exploration found = explore_level(game_type<Simulator>(), level.setup, {});
  ASSERT_EQ(found.traps.size(), level.traps.size());
  for (std::size_t i = 0; i < level.traps.size(); ++i) {
    const Vec2 position = found.traps[i].position();
    EXPECT_TRUE(contains(level.traps[i], Rect::spanning(position, position))) << i;
  }
  EXPECT_EQ(found.coverage.reaches_goal, level.gate_can_be_skipped);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Planted, ::testing::Range(101, 107));

}  // namespace
}  // namespace surefoot::workload
