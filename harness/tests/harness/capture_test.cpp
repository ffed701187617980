#include "harness/suite/capture.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace surefoot::capture {
namespace {

TEST(Track, SimplifiesToWithinTheToleranceOnEveryTick) {
  Track exact;
  for (std::uint64_t tick = 0; tick <= 300; ++tick) {
    // A run, a pause on the same line, and then a fall.
    const auto time = static_cast<double>(tick);
    const double falling = std::max(time - 200, 0.0);
    exact.push_back({tick, {5 * (std::min(time, 100.0) + falling), 0.1 * falling * falling}});
  }
  const Track simple = simplified(exact, 0.25);
  EXPECT_LT(simple.size(), 50);
  for (const Waypoint& waypoint : exact) {
    const Vec2 miss = position_at(simple, waypoint.tick) - waypoint.position;
    EXPECT_LE(std::sqrt(dot(miss, miss)), 0.25) << waypoint.tick;
  }
}

TEST(ActorTracker, TellsWhichOfTwoLookalikesVanished) {
  ActorTracker tracker;
  for (std::uint64_t tick = 0; tick < 10; ++tick) {
    Drawing drawing;
    if (tick < 5) drawing.rect(Look::kHazard, {0, 0, 16, 16});
    drawing.rect(Look::kHazard, {16, 0, 32, 16});
    tracker.see(tick, drawing);
  }
  const std::vector<Actor> actors = tracker.take_actors();
  ASSERT_EQ(actors.size(), 2);
  EXPECT_TRUE(actors[0].vanishes);
  EXPECT_EQ(actors[0].track.back().tick, 4);
  EXPECT_FALSE(actors[1].vanishes);
  EXPECT_EQ(position_at(actors[1].track, 9), (Vec2{24, 8}));
}

}  // namespace
}  // namespace surefoot::capture
