#include <gtest/gtest.h>

#include "workload/generate.hpp"
#include "workload/peers.hpp"
#include "workload/tour.hpp"

namespace surefoot::workload {
namespace {

TEST(GeneratedMap, HasAboutTwoThousandTilesInSome230Solids) {
  const Level level = generate_level();
  double tiles = 0;
  for (const Solid& solid : level.solids) {
    const Rect bounds = bounds_of(solid.shape);
    tiles += bounds.width() * bounds.height() / (kTile * kTile);
  }
  EXPECT_NEAR(tiles, 2000, 150);
  EXPECT_NEAR(static_cast<double>(level.solids.size()), 230, 20);
}

TEST(Workload, DependsOnlyOnItsSeed) {
  EXPECT_EQ(generate_level({.seed = 2}), generate_level({.seed = 2}));
  EXPECT_NE(generate_level({.seed = 2}), generate_level({.seed = 3}));
  EXPECT_EQ(generate_inputs(500, 2), generate_inputs(500, 2));
  EXPECT_NE(generate_inputs(500, 2), generate_inputs(500, 3));
}

template <class Character>
void expect_to_roam() {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Character character(default_setup(generate_level({.seed = seed})));
    const Tour tour = take_tour(character, generate_inputs(20'000, seed));
    EXPECT_FALSE(tour.left_the_map) << "seed " << seed;
    // The floor alone is 254 tiles.
    EXPECT_GT(tour.tiles_visited, 600) << "seed " << seed;
  }
}

TEST(Workload, TheSimulatorRoamsTheMap) { expect_to_roam<Simulator>(); }
TEST(Workload, TheDynamicPeerRoamsTheMap) { expect_to_roam<DynamicPeer>(); }
TEST(Workload, TheKinematicPeerRoamsTheMap) { expect_to_roam<KinematicPeer>(); }

}  // namespace
}  // namespace surefoot::workload
