// Small scenes for what random play once found.

#include "sim/scenes.hpp"

namespace surefoot::testing {
namespace {

class TightSpots : public EveryVariant {};
INSTANTIATE_TEST_SUITE_P(, TightSpots, variants(), name_of);

TEST_P(TightSpots, APlatformThatPassesAPinnedBodyInOneTickCrushesIt) {
  const Solid wall = block(108, 200, 16, 100);
  for (const double width : {1.0, 60.0}) {
    // Its front goes from 80 to 130.
    const Solid ram = moving(block(80 - width, 200, width, 120), {500, 0}, 3000);
    EXPECT_TRUE(play({100, 300}, {kFloor, wall, ram}).wait(1).state().dead) << width;
    Playtest free = play({100, 300}, {kFloor, ram});
    EXPECT_FALSE(free.wait(1).state().dead);
    EXPECT_NEAR(x(free), 138, 1e-6);
  }
}

TEST_P(TightSpots, CornerCorrectionTakesTheShorterWayRound) {
  for (const double side : {-1.0, 1.0}) {
    Playtest game = play({100 + side, 300}, {kFloor, block(99, 240, 2, 8)}, "forgiving",
                         {"jump.corner_correction=12"});
    EXPECT_NEAR(x(game.hold(10, "jump")), 100 + side * 9, 1e-6);
  }
}

TEST_P(TightSpots, AFloorAtAnUnevenHeightTakesNoBitFromARun) {
  const double top = 180.06225155753827;
  const std::vector<std::string> settings{"gravity.on_ground=true"};
  Playtest whole = play({20, top}, {block(0, top, 640, 16)}, "forgiving", settings);
  // Two floors under the feet leave no room for the early-out.
  Playtest doubled =
      play({20, top}, {block(0, top, 640, 16), block(0, top, 640, 8)}, "forgiving", settings);
  for (int tick = 0; tick < 60; ++tick) {
    ASSERT_EQ(x(whole.hold(1, forward())), x(doubled.hold(1, forward())));
  }
}

}  // namespace
}  // namespace surefoot::testing
