#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sim/level/level_geometry.hpp"
#include "sim/level/shape.hpp"
#include "support/playtest.hpp"

namespace surefoot::testing {
namespace {

/// Blocks and triangles of many sizes, on both sides of the origin.
Level rubble() {
  std::mt19937 random(3);
  const auto up_to = [&](unsigned most) { return 1.0 + static_cast<double>(random() % most); };
  Level level{.spawn = Vec2{0, -5000}};
  for (int i = 0; i < 500; ++i) {
    const Vec2 at{up_to(3000) - 1500, up_to(1000) - 500};
    const Vec2 size{up_to(i % 20 == 0 ? 900 : 30), up_to(30)};
    level.solids.push_back(i % 3 == 0 ? polygon({at, {at.x, at.y + size.y}, at + size})
                                      : block(at.x, at.y, size.x, size.y));
  }
  return level;
}

TEST(SharedScenery, IsBuiltOnceWhateverTheSpawnGoalsAndTickRate) {
  Level level = rubble();
  const LevelGeometry first(encode_level(level), 60);
  level.spawn = Vec2{7, 7};
  level.goals = {Rect::sized(0, 9000, 8, 8)};
  const LevelGeometry second(encode_level(level), 30);
  EXPECT_EQ(&second.scenery(), &first.scenery());
  EXPECT_EQ(second.spawn(), level.spawn);
  EXPECT_EQ(second.goals(), level.goals);
  EXPECT_EQ(second.bottom(), 9008);
  EXPECT_TRUE(first.goals().empty());

  level.solids[250].ice = true;
  EXPECT_EQ(LevelGeometry(encode_level(level), 60).scenery().stored().decode().solids,
            level.solids);
}

TEST(SharedScenery, FindsWhatALookAtEverySolidDoes) {
  const Level level = rubble();
  LevelGeometry geometry(encode_level(level), 60);
  for (int i = 0; i < 300; ++i) {
    const Vec2 point = level.solids[i].shape.points[0] + Vec2{i % 7 - 1.0, i % 11 - 1.0};
    EXPECT_EQ(geometry.fills(point), std::ranges::any_of(level.solids, [&](const Solid& solid) {
                return encloses(solid.shape, point);
              }));
    const Rect area = Rect::sized(point.x, point.y, i, 40);
    const auto touches = [&](const Piece& piece) { return overlap(padded(area, 1), piece.bounds); };
    std::vector<Piece> found;
    geometry.add_still(area, found);
    EXPECT_EQ(std::ranges::count_if(found, touches),
              std::ranges::count_if(geometry.scenery().still(), touches));
    for (const Piece& piece : found) EXPECT_TRUE(overlap(padded(area, 6), piece.bounds));
  }
}

TEST(SharedScenery, IsUntouchedByWhatAUserDoesToAWorld) {
  const surefoot::Setup setup = make_setup({.spawn = Vec2{0, 0}, .solids = {block(-50, 9, 99, 9)}});
  Simulator changed(setup);
  b2World& world = changed.world();
  world.DestroyBody(changed.character().GetNext());
  Simulator other(setup);
  EXPECT_EQ(world.GetProxyCount(), 1);
  EXPECT_EQ(other.world().GetProxyCount(), 2);
  for (int tick = 0; tick < 60; ++tick) other.step({});
  EXPECT_EQ(other.save().body.position.y, 9);
}

}  // namespace
}  // namespace surefoot::testing
