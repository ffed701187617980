#include <gtest/gtest.h>

#include "workload/baselines.hpp"
#include "workload/coverage.hpp"
#include "workload/generate.hpp"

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

/// Speed is guarded by counts, which are the same on every machine. The limits leave 5% of room.
TEST(Workload, NeedsFewSweepsAndQueriesForEachTick) {
  struct Case {
    MapPlan plan;
    BodyShape shape;
    double sweeps;
  };
  constexpr int kTicks = 72'000;
  const std::vector<Input> inputs = generate_inputs(kTicks);
  for (const auto& [plan, shape, sweeps] :
       {Case{{}, BodyShape::kBox, 0.248},
        {{}, BodyShape::kCapsule, 0.288},
        {{.platforms = 16}, BodyShape::kBox, 0.38},
        {{.columns = 2560, .rows = 640}, BodyShape::kBox, 0.272}}) {
    const Level level = generate_level(plan);
    EXPECT_EQ(std::ranges::count_if(level.solids, [](const Solid& s) { return s.speed > 0; }),
              plan.platforms);
    auto setup = default_setup(level);
    setup.params["body.shape"] = static_cast<double>(shape);
    Simulator game(setup);
    for (const Input& input : inputs) game.step(input);
    ASSERT_FALSE(game.save().dead);
    EXPECT_LT(static_cast<double>(game.counters()[0].count), sweeps * kTicks);
    EXPECT_LT(static_cast<double>(game.counters()[1].count), 0.0106 * kTicks);
  }
}

template <class Character>
void expect_to_roam() {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Character character(default_setup(generate_level({.seed = seed})));
    const Coverage coverage = measure_coverage(character, generate_inputs(20'000, seed));
    EXPECT_FALSE(coverage.left_the_map) << "seed " << seed;
    // The floor alone is 254 tiles.
    EXPECT_GT(coverage.tiles_visited, 600) << "seed " << seed;
  }
}

TEST(Workload, TheSimulatorRoamsTheMap) { expect_to_roam<Simulator>(); }
TEST(Workload, TheDynamicBaselineRoamsTheMap) { expect_to_roam<DynamicBaseline>(); }
TEST(Workload, TheKinematicBaselineRoamsTheMap) { expect_to_roam<KinematicBaseline>(); }

}  // namespace
}  // namespace surefoot::workload
