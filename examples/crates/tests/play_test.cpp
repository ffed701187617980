#include <gmock/gmock.h>

#include <surefoot/gtest/matchers.hpp>

#include "game.hpp"

namespace {

using surefoot::Driver;
using surefoot::FieldIs;
using surefoot::MatchesGolden;
using surefoot::Satisfies;
using testing::DoubleNear;

const surefoot::GameType kCrates = surefoot::game_type<crates::Game>();

TEST(Dash, HoldsItsHeightInTheAir) {
  Driver game(kCrates, "levels/yard.level", {"dash.speed=600"});
  game.press("jump").hold_until("", "vy >= 0");
  const double apex = game.field("y");
  game.press("dash").wait(9);
  EXPECT_THAT(game, FieldIs("x", DoubleNear(40 + 100, 0.001)));
  EXPECT_THAT(game, FieldIs("y", apex));
  EXPECT_THAT(game, Satisfies("never dead"));
  EXPECT_THAT(game, MatchesGolden("tests/air-dash.replay"));
}

TEST(Dash, WorksAgainOnceItHasCooledDown) {
  const auto dashes_again_after = [](int ticks) {
    Driver game(kCrates, "levels/yard.level", {"dash.cooldown_ticks=30"});
    return game.press("dash").wait(ticks - 1).press("dash").field("dash_ticks") > 0;
  };
  EXPECT_FALSE(dashes_again_after(29));
  EXPECT_TRUE(dashes_again_after(30));
}

TEST(Ledge, IsTooHighWithoutTheCrate) {
  Driver game(kCrates, {.level = "levels/yard.level", .spawn = {{380, 320}}});
  game.hold("right jump", 60);
  EXPECT_THAT(game, Satisfies("eventually y < 245"));
  EXPECT_THAT(game, Satisfies("never y <= 224"));
}

}  // namespace
