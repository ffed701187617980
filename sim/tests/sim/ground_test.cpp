// Seams, corners, slopes and steps. Many scenes are faults that other controllers have shipped.

#include <cmath>

#include "sim/scenes.hpp"

namespace surefoot::testing {
namespace {

class Ground : public EveryVariant {
 protected:
  static void expect_same_path(const Playtest& a, const Playtest& b) {
    for (int tick = 0; tick <= a.tick(); ++tick) {
      ASSERT_NEAR(x(a.history()[tick]), x(b.history()[tick]), 1e-6) << "tick " << tick;
      ASSERT_NEAR(y(a.history()[tick]), y(b.history()[tick]), 1e-6) << "tick " << tick;
    }
  }
};
INSTANTIATE_TEST_SUITE_P(, Ground, variants(), name_of);

std::vector<Solid> tiles(Vec2 first, Vec2 stride, int count, std::vector<Solid> others = {}) {
  for (int i = 0; i < count; ++i) {
    others.push_back(block(first.x + stride.x * i, first.y + stride.y * i, 16, 16));
  }
  return others;
}

TEST_P(Ground, FloorSeamsDoNotSnag) {
  for (const char* preset : kSideViewPresets) {
    Playtest tiled = play({24, 300}, tiles({0, 300}, {16, 0}, 40), preset);
    expect_same_path(tiled.hold(110, forward()),
                     play({24, 300}, {kFloor}, preset).hold(110, forward()));
    EXPECT_TRUE(tiled.always([](const State& s) { return s.body.wall_side == 0; }));
  }
}

TEST_P(Ground, WallAndCeilingSeamsDoNotSnag) {
  const auto scrape = [](std::vector<Solid> solids) {
    Playtest game = play({92, 300}, std::move(solids));
    game.hold(60, forward_and("jump"));
    return game;
  };
  expect_same_path(scrape(tiles({100, 284}, {0, -16}, 12, {kFloor})),
                   scrape({kFloor, block(100, 108, 16, 192)}));
  expect_same_path(scrape(tiles({0, 244}, {16, 0}, 40, {kFloor})),
                   scrape({kFloor, block(0, 244, 640, 16)}));
}

TEST_P(Ground, AnExactCornerDoesNotStopAFall) {
  Playtest game = play({100, 150}, {kFloor, block(108, 200, 64, 16)});
  game.wait(120);
  EXPECT_TRUE(game.always([](const State& s) { return x(s) == 100; }));
  EXPECT_EQ(y(game), 300);
}

TEST_P(Ground, NothingCreepsDownASlope) {
  for (const char* preset : kSideViewPresets) {
    for (const char* nudge : {"left", "right"}) {
      Playtest game = play({100, 240}, {polygon({{0, 200}, {200, 300}, {0, 300}})}, preset);
      const State rest = game.wait(30).hold(1, nudge).wait(59).state();
      EXPECT_TRUE(game.wait(601).always([&](const State& s) {
        return s.tick < 90 ||
               (s.body.on_floor && std::hypot(x(s) - x(rest), y(s) - y(rest)) < 0.01);
      })) << preset;
    }
  }
}

const std::vector<Solid> kHill{block(0, 200, 100, 100),
                               polygon({{100, 200}, {200, 300}, {100, 300}}), kFloor};

TEST_P(Ground, ForgivingFollowsItDownAndUpAtFullSpeed) {
  Playtest flat = play({50, 300}, {kFloor});
  flat.hold(70, forward());
  Playtest down = play({50, 200}, kHill);
  EXPECT_TRUE(down.hold(70, forward()).always(grounded));
  EXPECT_EQ(y(down), 300);
  EXPECT_NEAR(x(down), x(flat), 1e-3);
  Playtest up = play({380, 300}, kHill);
  EXPECT_TRUE(up.hold(70, back()).always(grounded));
  EXPECT_EQ(y(up), 200);
  EXPECT_NEAR(380 - x(up), x(flat) - 50, 1e-3);
}

TEST_P(Ground, ALedgeIsNotFollowed) {
  Playtest game = play({50, 280}, {kFloor, block(0, 280, 100, 20)});
  EXPECT_EQ(game.hold(60, forward()).ticks_of(Events::kLand).size(), 1U);
}

TEST_P(Ground, AJumpFromARampIsAsHighAsFromTheFlat) {
  const double flat = 300 - highest(play({50, 300}, {kFloor}).hold(40, "jump"));
  for (const char* heading : {"", forward(), back()}) {
    Playtest game = play({1000, 90}, {polygon({{0, 600}, {2000, -400}, {2000, 600}})});
    const double start = y(game.wait(20).hold(15, heading));
    EXPECT_NEAR(start - y(game.hold(26, std::string(heading) + "jump")), flat, 1e-6) << heading;
  }
}

TEST_P(Ground, ASteepFaceIsAWall) {
  for (const char* preset : kSideViewPresets) {
    Playtest game = play(
        {150, 300}, {kFloor, polygon({{200, 300}, {220, 187}, {300, 187}, {300, 300}})}, preset);
    EXPECT_TRUE(game.hold(180, forward()).always([](const State& s) { return y(s) == 300; }));
    // A circle in the corner stands r tan(80°/2) from the foot of the face.
    EXPECT_NEAR(x(game), capsule() ? 200 - 8 * 113 / (20 + std::hypot(20, 113)) : 192, 1e-3);
    EXPECT_EQ(vx(game), 0);
  }
}

TEST_P(Ground, TheSlopeLimitIsInclusive) {
  const auto climbs = [](const char* limit) {
    Playtest game = play({250, 300}, kHill, "forgiving", {limit});
    return y(game.hold(45, back())) < 290;
  };
  EXPECT_TRUE(climbs("body.max_slope_degrees=45"));
  EXPECT_FALSE(climbs("body.max_slope_degrees=44.9"));
}

TEST_P(Ground, ASteepFaceSlidesTheBodyDownHoweverItPushes) {
  for (const char* preset : kSideViewPresets) {
    Playtest game =
        play({230, 100}, {kFloor, polygon({{200, 300}, {300, 100}, {300, 300}})}, preset);
    EXPECT_EQ(y(game.hold(150, forward())), 300) << preset;
  }
}

TEST_P(Ground, ACreaseHoldsTheBodyAndIsGround) {
  for (const char* preset : kSideViewPresets) {
    Playtest game =
        play({90, 100},
             {polygon({{0, 0}, {100, 300}, {0, 300}}), polygon({{170, 0}, {170, 300}, {100, 300}})},
             preset);
    const double rest = y(game.wait(120));
    game.wait(30).hold(30, "left").hold(30, "right");
    EXPECT_TRUE(game.always([&](const State& s) {
      return s.tick < 120 || (s.body.on_floor && std::abs(y(s) - rest) < 0.01);
    })) << preset;
    EXPECT_LT(y(game.hold(10, "jump")), rest - 20);
  }
}

TEST_P(Ground, ForgivingStepsUpFourPixelsAndNoMore) {
  const auto height_reached = [](double step, double from) {
    return 300 -
           y(play({from, 300}, {kFloor, block(100, 300 - step, 500, step)}).hold(60, forward()));
  };
  for (const double from : {50.0, 91.0, 92.0}) {
    EXPECT_EQ(height_reached(4, from), 4) << from;
    EXPECT_EQ(height_reached(4.25, from), 0) << from;
  }
}

TEST_P(Ground, ABoxIsFlatOnALedgeAndACapsuleRoundsIt) {
  Playtest game = play({104, 190}, {block(0, 200, 100, 16)});
  EXPECT_TRUE(game.wait(60).body().on_floor);
  EXPECT_NEAR(y(game), capsule() ? 208 - std::sqrt(64 - 16) : 200, 1e-3);
}

TEST_P(Ground, TheFloorFlagIsSteady) {
  for (const char* preset : kSideViewPresets) {
    EXPECT_TRUE(play({100, 300}, {kFloor}, preset).wait(600).always([](const State& s) {
      return s.body.on_floor && y(s) == 300;
    })) << preset;
  }
}

TEST_P(Ground, NothingTunnels) {
  const Solid thin = block(0, 4100, 200, 1);
  for (const Solid& solid : {thin, one_way(thin), Solid{Shape{{{0, 4100}, {200, 4100}}, false}}}) {
    Playtest game = play({100, -20000}, {solid}, "instant");
    EXPECT_TRUE(game.wait(500).always([](const State& s) { return y(s) <= 4100; }));
    EXPECT_EQ(y(game), 4100);
  }
}

TEST_P(Ground, ACeilingDoesNotStick) {
  Playtest game = play({100, 300}, {kFloor, block(0, 244, 640, 16)});
  game.wait(9).hold_until("jump", [](const State& s) { return s.body.on_ceiling; });
  EXPECT_GT(game.wait(1).body().velocity.y, 0);
  EXPECT_EQ(highest(game.wait(30)), 292);
}

TEST_P(Ground, AJumpClearsFourPixelsOfACornerAndNoMore) {
  const auto jump_under = [](double overlap, const char* preset) {
    Playtest game = play({100, 300}, {kFloor, block(108 - overlap, 200, 100, 30)}, preset);
    game.hold(26, "jump");
    return game;
  };
  EXPECT_NEAR(highest(jump_under(4, "forgiving")), 300 - 93.53, 0.01);
  EXPECT_NEAR(x(jump_under(4, "forgiving")), 96, 1e-3);
  EXPECT_GT(highest(jump_under(4.25, "forgiving")), 255);
  EXPECT_GT(highest(jump_under(4, "momentum")), 255);
}

TEST_P(Ground, ASpawnInsideIsPushedOutTheShortWay) {
  Playtest shallow = play({100, 303}, {kFloor});
  EXPECT_TRUE(shallow.wait(30).always([](const State& s) { return y(s) == 300 && grounded(s); }));
  EXPECT_NEAR(x(play({105, 300}, {kFloor, block(110, 0, 100, 300)})), 102, 1e-6);
  Playtest buried = play(
      {100, 360},
      tiles({84, 300}, {0, 16}, 20, {polygon({{-300, 300}, {500, 300}, {600, 900}, {-300, 900}})}));
  EXPECT_EQ(y(buried), 300);
  EXPECT_EQ(x(buried), 100);
}

TEST_P(Ground, AConcavePolygonOfManyVerticesIsNotItsHull) {
  std::vector<Vec2> bowl{{400, 400}, {0, 400}};
  for (int i = 0; i <= 400; ++i) bowl.push_back({1.0 * i, 300 - (i - 200) * (i - 200) / 500.0});
  Playtest game = play({60, 200}, {polygon(bowl)});
  game.wait(30).hold_until(forward(), [](const State& s) { return x(s) > 199; });
  EXPECT_NEAR(y(game), 300, 0.5);
  EXPECT_EQ(game.hold(25, forward()).ticks_of(Events::kLand).size(), 1U);
}

TEST_P(Ground, IceStopsIn90TicksAnd222Pixels) {
  Solid ice = kFloor;
  ice.ice = true;
  Playtest game = play({20, 300}, {ice}, "momentum");
  const double from = x(game.hold(20, forward()));
  EXPECT_GT(vx(game.wait(89)), 3);
  EXPECT_NEAR(vx(game.wait(1)), 0, 1e-9);
  EXPECT_NEAR(x(game) - from, 222.5, 1e-6);
}

TEST_P(Ground, TopDownSlidesAlongWallsAndIgnoresOneWays) {
  Playtest game =
      play({50, 100},
           {polygon({{100, 0}, {400, 300}, {400, 0}}), kFloor, one_way(block(0, 200, 640, 8))},
           "smooth-damp");
  game.hold(600, forward());
  EXPECT_EQ(y(game), 300);
  // The head's corner, or its circle, touches the line x - y = 100.
  EXPECT_NEAR(x(game), capsule() ? 376 - 8 * std::sqrt(2) : 360, 1e-3);
  EXPECT_TRUE(game.always(airborne));
}

}  // namespace
}  // namespace surefoot::testing
