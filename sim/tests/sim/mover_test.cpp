#include <gmock/gmock.h>

#include "own_world.hpp"
#include "support/playtest.hpp"

namespace surefoot::testing {
namespace {

TEST_P(OwnWorld, AgreesWithTheBuiltInGame) {
  const std::vector<Vec2> ramp{{200, 300}, {280, 250}, {280, 300}};
  const std::vector<Vec2> hills{{280, 250}, {330, 262}, {390, 240}, {470, 300}};
  Level level{Vec2{60, 300},
              {block(-16, 0, 16, 300),
               block(640, 0, 16, 300),
               block(150, 297, 20, 3),
               polygon(ramp),
               {Shape{hills, false}},
               {Shape{{{500, 215}, {560, 225}}, false}},
               one_way(block(100, 250, 64, 8))}};
  add_box(-16, 0, 16, 300);
  add_box(640, 0, 16, 300);
  add_box(150, 297, 20, 3);
  add_box(100, 250, 64, 8).GetUserData().pointer = kOneWay;
  for (int tile = 0; tile < 40; ++tile) {
    level.solids.push_back(block(16 * tile, 300, 16, 16));
    add_box(16 * tile, 300, 16, 16);
  }
  b2PolygonShape wedge;
  wedge.Set(vertices(ramp).data(), 3);
  add(wedge);
  b2ChainShape chain;
  chain.CreateChain(vertices(hills).data(), 4, metres(hills.front()), metres(hills.back()));
  add(chain);
  b2EdgeShape edge;
  edge.SetTwoSided(metres({500, 215}), metres({560, 225}));
  add(edge);

  const bool capsule = GetParam().shape == BodyShape::kCapsule;
  Playtest game(
      level, "forgiving",
      {capsule ? "body.shape=capsule" : "body.shape=box", "run.style=instant", "run.max_speed=210",
       "jump.speed=420", "jump.cut=1", "jump.coyote_ticks=0", "jump.buffer_ticks=0",
       "gravity.acceleration=1200", "gravity.fall_multiplier=1", "gravity.max_fall_speed=0"});
  Mover mover = start({.feet = {60, 300}});
  double farthest = 0;
  for (int i = 0; i < 2400; ++i) {
    const bool right = i / 200 % 2 == 0;
    const bool jump = i % 53 == 0;
    game.hold(1, std::string(right ? "right" : "left") + (jump ? " jump" : ""));
    const Body& now = mover.state();
    const double vy = now.on_floor ? (jump ? -420 : 0) : now.velocity.y + 1200 * kDt;
    tick(mover, {right ? 210.0 : -210.0, vy});
    ASSERT_NEAR(now.position.x, game.x(), 0.01) << "tick " << i + 1;
    ASSERT_NEAR(now.position.y, game.y(), 0.01) << "tick " << i + 1;
    ASSERT_EQ(now.on_floor, game.body().on_floor) << "tick " << i + 1;
    farthest = std::max(farthest, now.position.x);
  }
  EXPECT_EQ(farthest, 632);
}

TEST_P(OwnWorld, TileSeamsDoNotSnagWithoutAStep) {
  for (int tile = 0; tile < 40; ++tile) add_box(3000 + 16 * tile, 3001, 16, 7 + tile);
  Mover mover = start({.feet = {3020, 3001}, .step_height = 0});
  walk(mover, 120, 240);
  EXPECT_NEAR(mover.state().position.x, 3500, 1e-6);
  EXPECT_EQ(mover.state().position.y, 3001);
}

TEST_P(OwnWorld, StandsOnACircleAndIsStoppedByOne) {
  add_box(0, 300, 640, 16);
  b2CircleShape circle;
  circle.m_radius = metres(20);
  add(circle, {200, 284});
  Mover mover = start({.feet = {200, 100}});
  walk(mover, 60, 0);
  EXPECT_TRUE(mover.state().on_floor);
  EXPECT_NEAR(mover.state().position.y, 264, 0.01);
  mover.teleport({100, 300});
  walk(mover, 60, 120);
  EXPECT_NEAR(mover.state().position.x, 172, 0.01);
  EXPECT_EQ(mover.state().wall_side, 1);
}

TEST_P(OwnWorld, PassesThroughSensorsAndReportsThem) {
  add_box(0, 300, 640, 16);
  b2Fixture& sensor = add_box(200, 200, 100, 100);
  sensor.SetSensor(true);
  Mover mover = start({.feet = {101, 300}});
  for (int i = 1; i <= 120; ++i) {
    walk(mover, 1, 120);
    const double x = 101 + 2 * i;
    ASSERT_NEAR(mover.state().position.x, x, 1e-9);
    ASSERT_EQ(mover.sensors().size(), x > 192 && x < 308 ? 1 : 0) << x;
    ASSERT_THAT(mover.sensors(), ::testing::Each(&sensor));
  }
}

TEST_P(OwnWorld, ObeysMasksGroupsAndTheWorldsOwnFilter) {
  struct NotTheThird : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
      return b != third && b2ContactFilter::ShouldCollide(a, b);
    }
    b2Fixture* third = nullptr;
  } custom;
  world.SetContactFilter(&custom);
  add_box(0, 300, 640, 16);
  b2Filter other_category;
  other_category.categoryBits = 2;
  add_box(150, 200, 8, 100).SetFilterData(other_category);
  b2Filter own;
  own.maskBits = 1;
  own.groupIndex = -1;
  add_box(200, 200, 8, 100).SetFilterData(own);
  custom.third = &add_box(250, 200, 8, 100);
  add_box(300, 200, 8, 100);
  Mover mover = start({.feet = {100, 300}, .filter = own});
  walk(mover, 120, 240);
  EXPECT_EQ(mover.state().position.x, 292);
}

TEST_P(OwnWorld, AnAddedSensorDoesNotChangeWhatIsSolid) {
  add_box(0, 300, 640, 16);
  Mover mover = start({.feet = {100, 300}});
  b2CircleShape reach;
  reach.m_radius = metres(40);
  b2FixtureDef sensor;
  sensor.shape = &reach;
  sensor.isSensor = true;
  sensor.filter.maskBits = 2;
  mover.body().CreateFixture(&sensor);
  walk(mover, 30, 0);
  EXPECT_EQ(mover.state().position.y, 300);
}

TEST_P(OwnWorld, AContactListenerHearsOfSensorsOnlyWithADynamicBody) {
  struct Counter : b2ContactListener {
    void BeginContact(b2Contact* /*contact*/) override { ++contacts; }
    int contacts = 0;
  } listener;
  world.SetContactListener(&listener);
  add_box(0, 300, 640, 16);
  add_box(90, 280, 20, 19).SetSensor(true);
  add_box(60, 250, 10, 10, b2_kinematicBody);
  Mover mover = start({.feet = {100, 300}});
  b2CircleShape reach;
  reach.m_radius = metres(80);
  mover.body().CreateFixture(&reach, 0)->SetSensor(true);
  walk(mover, 3, 0);
  EXPECT_EQ(mover.sensors().size(), 1U);
  EXPECT_EQ(listener.contacts, 0);
  add_box(130, 250, 10, 10, b2_dynamicBody);
  walk(mover, 2, 0);
  EXPECT_EQ(listener.contacts, 1);
  world.SetContactListener(nullptr);
}

TEST_P(OwnWorld, RestoringItsOwnStateLetsAPlatformWarpAlone) {
  b2Body& lift = *add_box(0, 300, 200, 8, b2_kinematicBody).GetBody();
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 5, 0);
  lift.SetTransform(metres({130, 304}), 0);
  mover.restore(mover.state());
  walk(mover, 5, 0);
  EXPECT_EQ(mover.state().position.x, 100);
}

TEST_P(OwnWorld, RefusesToMoveInsideAStep) {
  struct Respawner : b2ContactListener {
    void BeginContact(b2Contact* /*contact*/) override { respawn(); }
    std::function<void()> respawn;
  } listener;
  Mover mover = start({.feet = {100, 300}});
  int contacts = 0;
  listener.respawn = [&] {
    ++contacts;
    EXPECT_THROW(mover.teleport({}), Error);
    EXPECT_THROW(mover.restore({}), Error);
    EXPECT_THROW(mover.move({}, kDt), Error);
  };
  world.SetContactListener(&listener);
  add_box(90, 250, 20, 20, b2_dynamicBody);
  tick(mover, {});
  EXPECT_GT(contacts, 0);
  EXPECT_EQ(mover.state().position, (Vec2{100, 300}));
  world.SetContactListener(nullptr);
}

TEST_P(OwnWorld, DropsThroughAOneWayFloorOnly) {
  add_box(0, 300, 640, 16);
  add_box(0, 200, 640, 8).GetUserData().pointer = kOneWay;
  Mover mover = start({.feet = {100, 200}});
  for (int attempt = 0; attempt < 2; ++attempt) {
    mover.drop_through();
    walk(mover, 60, 0);
    EXPECT_EQ(mover.state().position.y, 300);
  }
}

TEST_P(OwnWorld, IsPushedOutAndFallsWhenItsFloorIsDestroyed) {
  b2Body* floor = add_box(0, 300, 640, 100, b2_kinematicBody).GetBody();
  Mover mover = start({.feet = {100, 340}});
  EXPECT_NEAR(mover.state().position.y, 300, 0.001);
  EXPECT_TRUE(mover.state().on_floor);
  world.DestroyBody(floor);
  walk(mover, 1, 0);
  EXPECT_FALSE(mover.state().on_floor);
}

TEST_P(OwnWorld, RestoresARide) {
  b2Body& lift = *add_box(68, 300, 64, 8, b2_kinematicBody).GetBody();
  lift.SetLinearVelocity(metres({60, -30}));
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 10, 0);
  const Body saved = mover.state();
  const b2Vec2 lift_then = lift.GetPosition();
  walk(mover, 10, 30);
  const Vec2 first_time = mover.state().position;
  lift.SetTransform(lift_then, 0);
  mover.restore(saved);
  walk(mover, 10, 30);
  EXPECT_EQ(mover.state().position, first_time);
}

TEST_P(OwnWorld, TopDownSlidesAlongAWall) {
  add_box(200, 0, 16, 600);
  Mover mover = start({.feet = {100, 100}, .top_down = true});
  for (int i = 0; i < 60; ++i) tick(mover, {240, 120});
  EXPECT_EQ(mover.state().position.x, 192);
  EXPECT_NEAR(mover.state().position.y, 220, 1e-6);
}

TEST_P(OwnWorld, RefusesWhatWouldAbortBox2DAndLeavesNoBody) {
  EXPECT_THAT([&] { start({.width = 0}); },
              ::testing::ThrowsMessage<Error>(::testing::StartsWith("MoverDef::width")));
  {
    Mover mover = start({});
    EXPECT_THROW(mover.move({std::nan(""), 0}, kDt), Error);
    EXPECT_THROW(mover.move({}, 0), Error);
    EXPECT_THROW(mover.restore({.position = {std::nan(""), 0}}), Error);
  }
  EXPECT_EQ(world.GetBodyCount(), 0);
}

INSTANTIATE_TEST_SUITE_P(
    Mover, OwnWorld,
    ::testing::Values(Frame{BodyShape::kBox, 32, false}, Frame{BodyShape::kCapsule, 32, false},
                      Frame{BodyShape::kBox, 30, true}, Frame{BodyShape::kCapsule, 50, true}),
    [](const auto& test) {
      return std::string(test.param.shape == BodyShape::kBox ? "Box" : "Capsule") +
             (test.param.y_up ? "YUp" : "");
    });

}  // namespace
}  // namespace surefoot::testing
