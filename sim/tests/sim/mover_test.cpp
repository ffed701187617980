#include "surefoot/sim/mover.hpp"

#include <box2d/box2d.h>
#include <gmock/gmock.h>

#include <cmath>

#include "support/playtest.hpp"

namespace surefoot::testing {
namespace {

constexpr double kDt = 1.0 / 60;
constexpr std::uintptr_t kOneWay = 1;

struct Frame {
  BodyShape shape;
  double pixels_per_metre;
  bool y_up;
};

/// A user's game: a world of their own, built here in pixels, and a plain controller.
class OwnWorld : public ::testing::TestWithParam<Frame> {
 protected:
  static b2Vec2 metres(Vec2 pixels) {
    const double scale = GetParam().pixels_per_metre;
    return {static_cast<float>(pixels.x / scale),
            static_cast<float>((GetParam().y_up ? -pixels.y : pixels.y) / scale)};
  }
  static float metres(double pixels) { return metres(Vec2{pixels, 0}).x; }
  static Vec2 pixels(b2Vec2 point) {
    return Vec2{point.x, GetParam().y_up ? -point.y : point.y} * GetParam().pixels_per_metre;
  }

  b2Fixture& add(const b2Shape& shape, Vec2 at = {}, b2BodyType type = b2_staticBody) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = metres(at);
    definition.fixedRotation = type == b2_dynamicBody;
    return *world.CreateBody(&definition)->CreateFixture(&shape, 1);
  }

  b2Fixture& add_box(double left, double top, double width, double height,
                     b2BodyType type = b2_staticBody) {
    b2PolygonShape box;
    box.SetAsBox(metres(width / 2), metres(height / 2));
    return add(box, Rect::sized(left, top, width, height).centre(), type);
  }

  static std::vector<b2Vec2> vertices(const std::vector<Vec2>& points) {
    std::vector<b2Vec2> converted;
    for (const Vec2 point : points) converted.push_back(metres(point));
    return converted;
  }

  Mover start(MoverDef definition) {
    definition.shape = GetParam().shape;
    definition.pixels_per_metre = GetParam().pixels_per_metre;
    definition.y_up = GetParam().y_up;
    definition.material = [](b2Fixture& fixture) {
      return Material{.one_way = fixture.GetUserData().pointer == kOneWay};
    };
    return {world, definition};
  }

  void tick(Mover& mover, Vec2 velocity) {
    mover.move(velocity, kDt);
    world.Step(static_cast<float>(kDt), 8, 3);
    const Vec2 apart = pixels(mover.body().GetPosition()) - mover.state().position;
    ASSERT_LT(std::hypot(apart.x, apart.y), 0.001);
  }

  void walk(Mover& mover, int ticks, double vx) {
    for (int i = 0; i < ticks; ++i) {
      const Body& now = mover.state();
      tick(mover, {vx, now.on_floor ? 0 : now.velocity.y + 1200 * kDt});
    }
  }

  /// They move in the order given, each at its own speed, before one `Step`.
  void walk_together(int ticks, std::initializer_list<std::pair<Mover*, double>> walkers) {
    for (int i = 0; i < ticks; ++i) {
      for (const auto& [mover, vx] : walkers) {
        const Body& now = mover->state();
        mover->move({vx, now.on_floor ? 0 : now.velocity.y + 1200 * kDt}, kDt);
        ASSERT_FALSE(mover->crushed());
      }
      world.Step(static_cast<float>(kDt), 8, 3);
    }
  }

  b2World world{metres(Vec2{0, 980})};
};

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

TEST_P(OwnWorld, RidesAKinematicBodyAndKeepsItsVelocity) {
  b2Body& lift = *add_box(68, 300, 64, 8, b2_kinematicBody).GetBody();
  Mover mover = start({.feet = {100, 300}});
  for (const Vec2 velocity : {Vec2{-45, 200}, Vec2{90, -60}}) {
    lift.SetLinearVelocity(metres(velocity));
    for (int i = 0; i < 60; ++i) {
      walk(mover, 1, 0);
      ASSERT_TRUE(mover.state().on_floor);
      ASSERT_NEAR(mover.state().position.x, pixels(lift.GetPosition()).x, 0.001);
      ASSERT_NEAR(mover.state().position.y, pixels(lift.GetPosition()).y - 4, 0.001);
    }
  }
  tick(mover, {0, -300});
  EXPECT_NEAR(mover.state().inherited_vx, 90, 0.01);
  EXPECT_NEAR(mover.state().velocity.y, -360, 0.01);
}

TEST_P(OwnWorld, RidesABodyThatIsPlacedOnEachTick) {
  b2Body& lift = *add_box(68, 300, 64, 8, b2_kinematicBody).GetBody();
  Mover mover = start({.feet = {100, 300}});
  for (int i = 1; i <= 60; ++i) {
    lift.SetTransform(metres({100.0 + 2 * i, 304.0 - i}), 0);
    walk(mover, 1, 0);
  }
  EXPECT_NEAR(mover.state().position.x, 220, 0.01);
  EXPECT_NEAR(mover.state().position.y, 240, 0.01);
}

TEST_P(OwnWorld, RidesATiltingPlank) {
  b2Body& plank = *add_box(0, 300, 400, 8, b2_kinematicBody).GetBody();
  Mover mover = start({.feet = {320, 300}});
  plank.SetAngularVelocity(GetParam().y_up ? 0.3F : -0.3F);
  for (int i = 0; i < 60; ++i) {
    walk(mover, 1, 0);
    ASSERT_TRUE(mover.state().on_floor && !mover.crushed());
  }
  // A corner of the box, or the capsule's foot, holds the feet a little above the plank.
  EXPECT_NEAR(mover.state().position.y, 300 - 120 * std::sin(0.3), 4);
}

TEST_P(OwnWorld, IsPushedAndThenCrushedByAKinematicWall) {
  add_box(0, 300, 640, 16);
  add_box(200, 200, 16, 100);
  add_box(50, 200, 16, 100, b2_kinematicBody).GetBody()->SetLinearVelocity(metres({120, 0}));
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 58, 0);
  EXPECT_NEAR(mover.state().position.x, 66 + 2 * 58 + 8, 0.01);
  EXPECT_FALSE(mover.crushed());
  walk(mover, 2, 0);
  EXPECT_TRUE(mover.crushed());
  EXPECT_LE(mover.state().position.x, 192);
}

TEST_P(OwnWorld, PushesACrateUntilAWallStopsBoth) {
  add_box(0, 300, 640, 16);
  add_box(400, 200, 16, 100);
  const b2Body& crate = *add_box(150, 275, 24, 24, b2_dynamicBody).GetBody();
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 60, 120);
  EXPECT_NEAR(mover.state().position.x, 220, 1e-6);
  EXPECT_NEAR(pixels(crate.GetPosition()).x, 240, 1.5);
  walk(mover, 600, 120);
  EXPECT_NEAR(mover.state().position.x, 368, 4);
  EXPECT_NEAR(pixels(crate.GetPosition()).x, 388, 4);
  EXPECT_FALSE(mover.crushed());
}

TEST_P(OwnWorld, ARowOfCratesJamsToo) {
  add_box(0, 300, 640, 16);
  add_box(400, 200, 16, 100);
  for (const double left : {150, 200, 250}) add_box(left, 275, 24, 24, b2_dynamicBody);
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 600, 180);
  EXPECT_NEAR(mover.state().position.x, 400 - 3 * 24 - 8, 4);
}

TEST_P(OwnWorld, PushesARowOfAnyLength) {
  add_box(0, 300, 640, 16);
  for (int i = 0; i < 12; ++i) add_box(110 + 25 * i, 275, 24, 24, b2_dynamicBody);
  world.SetGravity({0, 0});
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 600, 15);
  EXPECT_NEAR(mover.state().position.x, 250, 10);
}

TEST_P(OwnWorld, IsStoppedByAWeldedDoor) {
  b2Body* ground = add_box(0, 300, 640, 16).GetBody();
  b2Body* door = add_box(150, 200, 8, 96, b2_dynamicBody).GetBody();
  b2WeldJointDef weld;
  weld.Initialize(ground, door, door->GetPosition());
  world.CreateJoint(&weld);
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 200, 120);
  EXPECT_NEAR(mover.state().position.x, 142, 1.1);
}

TEST_P(OwnWorld, PushesABlockToTheEndOfItsRail) {
  b2Body* ground = add_box(0, 300, 640, 16).GetBody();
  b2Body* block = add_box(150, 200, 24, 96, b2_dynamicBody).GetBody();
  b2PrismaticJointDef rail;
  rail.Initialize(ground, block, block->GetPosition(), {1, 0});
  rail.enableLimit = true;
  rail.upperTranslation = metres(50);
  world.CreateJoint(&rail);
  Mover mover = start({.feet = {100, 300}});
  walk(mover, 200, 120);
  EXPECT_NEAR(mover.state().position.x, 192, 3);
}

TEST_P(OwnWorld, RidesACrateOnALift) {
  b2Body& lift = *add_box(0, 300, 200, 8, b2_kinematicBody).GetBody();
  b2Body& crate = *add_box(80, 275, 40, 24, b2_dynamicBody).GetBody();
  crate.SetFixedRotation(false);
  Mover mover = start({.feet = {105, 270}});
  walk(mover, 60, 0);
  for (int i = 1; i <= 80; ++i) {
    lift.SetLinearVelocity(metres({0, -10.0 * std::min(i, 20)}));
    walk(mover, 1, 0);
  }
  EXPECT_NEAR(pixels(crate.GetPosition()).x, 100, 1);
  EXPECT_NEAR(mover.state().position.y, pixels(crate.GetPosition()).y - 12, 1.1);
}

TEST_P(OwnWorld, TwoMoversBlockEachOtherWhicheverMovesFirst) {
  add_box(0, 300, 640, 16);
  Mover left = start({.feet = {100, 300}});
  Mover right = start({.feet = {200, 300}});
  walk_together(60, {{&left, 120}, {&right, -120}});
  walk_together(60, {{&left, 120}, {&right, 0}});
  walk_together(60, {{&right, 0}, {&left, 120}});
  EXPECT_NEAR(left.state().position.x, 142, 0.01);
  EXPECT_NEAR(right.state().position.x, 158, 0.01);
}

TEST_P(OwnWorld, ALiftCarriesMoversSideBySideAndStacked) {
  b2Body& lift = *add_box(0, 300, 200, 8, b2_kinematicBody).GetBody();
  Mover lower = start({.feet = {100, 300}});
  Mover beside = start({.feet = {116, 300}});
  Mover upper = start({.feet = {100, 260}});
  walk_together(30, {{&lower, 0}, {&beside, 0}, {&upper, 0}});
  lift.SetLinearVelocity(metres({60, -60}));
  walk_together(30, {{&upper, 0}, {&beside, 0}, {&lower, 0}});
  walk_together(30, {{&lower, 0}, {&beside, 0}, {&upper, 0}});
  EXPECT_NEAR(lower.state().position.x, 160, 0.01);
  EXPECT_NEAR(beside.state().position.x, 176, 0.01);
  EXPECT_NEAR(upper.state().position.x, 160, 0.05);
  EXPECT_NEAR(upper.state().position.y, 208, 0.05);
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

TEST_P(OwnWorld, StandsOnACrateWithoutMovingIt) {
  add_box(0, 300, 640, 16);
  const b2Body& crate = *add_box(150, 275, 24, 24, b2_dynamicBody).GetBody();
  Mover mover = start({.feet = {162, 100}});
  walk(mover, 600, 0);
  EXPECT_TRUE(mover.state().on_floor);
  EXPECT_NEAR(mover.state().position.y, 275, 1);
  walk(mover, 60, 120);
  EXPECT_EQ(mover.state().position.y, 300);
  EXPECT_NEAR(pixels(crate.GetPosition()).x, 162, 1);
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
