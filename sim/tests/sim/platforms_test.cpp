#include <cmath>

#include "sim/scenes.hpp"

namespace surefoot::testing {
namespace {

class Platforms : public EveryVariant {};
INSTANTIATE_TEST_SUITE_P(, Platforms, variants(), name_of);

const Solid kLift = moving(block(68, 300, 64, 8), {0, -100}, 60);

TEST_P(Platforms, AOneWayOneIsLandedOnOnlyIfTheJumpClearsIt) {
  const double apex = 300 - 93.53;
  const auto jump = [](double top) {
    return play({100, 300}, {kFloor, one_way(block(50, top, 100, 8))}).hold(90, "jump").history();
  };
  const auto free = play({100, 300}, {kFloor}).hold(90, "jump").history();
  const auto short_of_it = jump(apex - 6);
  for (std::size_t tick = 0; tick < free.size(); ++tick)
    ASSERT_EQ(y(short_of_it[tick]), y(free[tick]));
  EXPECT_NEAR(y(jump(apex + 6).back()), apex + 6, 1e-6);
}

TEST_P(Platforms, AOneWayOneNeverBlocksFromTheSide) {
  for (const double top : {270.0, 290.0, 296.0}) {
    Playtest game = play({20, 300}, {kFloor, one_way(block(100, top, 100, 8))}, "instant");
    EXPECT_EQ(x(game.hold(60, forward())), 320);
    EXPECT_EQ(highest(game), 300);
  }
}

TEST_P(Platforms, DownWithJumpDropsThroughOneAtATime) {
  Playtest game =
      play({100, 200}, {kFloor, one_way(block(50, 200, 100, 8)), one_way(block(50, 210, 100, 8))});
  EXPECT_EQ(y(game.hold(20, "down")), 200);
  EXPECT_EQ(y(game.hold(30, "down jump")), 210);
  EXPECT_EQ(y(game.wait(1).hold(40, "down jump")), 300);
  EXPECT_TRUE(game.ticks_of(Events::kJump).empty());
  EXPECT_LT(y(game.wait(1).hold(5, "down jump")), 300);
}

TEST_P(Platforms, AMovingOneIsDroppedThroughWhicheverWayItGoes) {
  // A 3-4-5 slope, low enough to touch the box's corner or the capsule's foot.
  const double low = capsule() ? 2 : 6;
  const Solid ramp = polygon({{-300, 600 + low}, {500, low}, {500, 600 + low}});
  for (const Vec2 to : {Vec2{0, 900}, Vec2{0, -900}, Vec2{900, 0}, Vec2{-900, 900}}) {
    for (const double speed : {30, 120, 400}) {
      for (const Solid& shape : {block(68, 300, 64, 8), ramp}) {
        Playtest game = play({100, 300}, {moving(one_way(shape), to, speed)});
        ASSERT_TRUE(grounded(game.wait(20).state()));
        game.hold(1, "down jump").wait(12);
        EXPECT_TRUE(airborne(game.state())) << to.x << ',' << to.y << " at " << speed;
      }
    }
  }
}

// A fast body can land on a platform and slide off it within one tick.
TEST(DroppingThrough, IgnoresAPlatformThatIsNoLongerUnderfoot) {
  const Level level{.spawn = Vec2{-5000, 0},
                    .solids = {moving(one_way(block(0, 300, 50, 8)), {0, 900}, 120)}};
  Simulator game(make_setup(level));
  State state = game.save();
  state.tick = 5;
  state.body = {
      .position = {100, 310}, .floor = {.platform = 0, .one_way = true}, .on_floor = true};
  game.restore(state);
  game.step(keys("down jump"));
  EXPECT_EQ(game.save().body.position.y, 311);
}

TEST_P(Platforms, AOneWaySlopeIsWalkedUpAndPassedFromBehind) {
  const Solid ramp = one_way({Shape{{{100, 300}, {200, 260}, {300, 240}, {400, 240}}, false}});
  Playtest up = play({50, 300}, {kFloor, ramp});
  EXPECT_TRUE(up.hold(65, forward()).always(grounded));
  EXPECT_EQ(y(up), 240);
  Playtest under = play({380, 300}, {kFloor, ramp});
  EXPECT_EQ(highest(under.hold(70, back())), 300);
  EXPECT_LT(x(under), 60);
}

TEST_P(Platforms, ALiftCarriesTheFeetOnItsTop) {
  for (const char* preset : kSideViewPresets) {
    for (const Solid& lift : {kLift, one_way(kLift)}) {
      EXPECT_TRUE(play({100, 300}, {lift}, preset).wait(600).always([](const State& s) {
        const double top = 200 + std::abs(100 - static_cast<double>(s.tick % 200));
        return s.body.on_floor && x(s) == 100 && y(s) == top;
      })) << preset;
    }
  }
}

TEST_P(Platforms, AFastSlantedRideDoesNotSlip) {
  const Solid ferry = moving(block(68, 300, 64, 8), {600, 800}, 3000);
  Playtest game = play({100, 300}, {ferry});
  EXPECT_TRUE(game.wait(95).always(grounded));
  EXPECT_NEAR(x(game), 100 + 15 * 30, 1e-5);
  EXPECT_NEAR(y(game), 300 + 15 * 40, 1e-5);
}

TEST_P(Platforms, ACrushKillsWithoutBuryingTheBody) {
  Playtest game = play({100, 300}, {kLift, block(0, 184, 200, 16)});
  EXPECT_EQ(game.wait(200).ticks_of(Events::kDeath), std::vector{69});
  EXPECT_EQ(highest(game), 232);
}

TEST_P(Platforms, AOneWayLiftPassesInsteadOfCrushing) {
  Playtest game =
      play({100, 300}, {one_way(kLift), block(0, 184, 200, 16), block(0, 320, 200, 16)});
  EXPECT_FALSE(game.wait(120).state().dead);
  EXPECT_EQ(y(game), 320);
}

TEST_P(Platforms, AWallPushesAndThenCrushes) {
  const Solid pusher = moving(block(50, 200, 16, 100), {300, 0}, 60);
  Playtest game = play({100, 300}, {kFloor, pusher, block(200, 0, 16, 300)});
  EXPECT_NEAR(x(game.wait(100)), 66 + 100 + 8, 1e-6);
  EXPECT_EQ(game.wait(100).ticks_of(Events::kDeath), std::vector{119});
  EXPECT_NEAR(x(game), 192, 1e-6);
}

TEST_P(Platforms, AThinFastWallDoesNotPassThrough) {
  Playtest game = play({100, 300}, {kFloor, moving(block(0, 200, 1, 100), {500, 0}, 3600)});
  EXPECT_NEAR(x(game.wait(5)), 300 + 1 + 8, 1e-6);
}

TEST_P(Platforms, AWallPushesTheBodyUpASlope) {
  const Solid pusher = moving(block(50, 0, 16, 300), {300, 0}, 60);
  Playtest game = play({100, 300}, {kFloor, pusher, polygon({{150, 300}, {350, 100}, {350, 300}})});
  EXPECT_NEAR(x(game.wait(200)), 66 + 200 + 8, 1e-3);
  EXPECT_FALSE(game.state().dead);
}

TEST_P(Platforms, TakeOffKeepsThePlatformsVelocity) {
  for (const char* preset : kSideViewPresets) {
    Playtest game = play({100, 300}, {moving(block(68, 300, 64, 8), {900, 0}, 120)}, preset);
    EXPECT_NEAR(vx(game.wait(10).hold(5, "jump")), 120, 1e-6);
    EXPECT_NEAR(x(game.hold(75, "jump")), 100 + 2 * 90, 1e-5) << preset;
    EXPECT_TRUE(game.body().on_floor);
  }
  EXPECT_NEAR(play({100, 300}, {kLift}).wait(10).hold(1, "jump").body().velocity.y, -480, 1e-6);
  EXPECT_NEAR(play({100, 300}, {kLift}).wait(110).hold(1, "jump").body().velocity.y, -420, 1e-6);
}

TEST_P(Platforms, ALiftPicksTheBodyOffTheFloorAndLeavesItThere) {
  Playtest game = play({100, 300}, {kFloor, moving(block(68, 320, 64, 8), {0, -100}, 60)});
  EXPECT_EQ(y(game.wait(100)), 220);
  EXPECT_EQ(y(game.wait(100)), 300);
  EXPECT_TRUE(game.always(grounded));
}

TEST_P(Platforms, PushATopDownBody) {
  Playtest game = play({100, 300}, {moving(block(50, 200, 16, 200), {300, 0}, 60)}, "lerp");
  EXPECT_NEAR(x(game.wait(100)), 66 + 100 + 8, 1e-6);
}

}  // namespace
}  // namespace surefoot::testing
