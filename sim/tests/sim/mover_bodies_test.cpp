// The mover among bodies that move: platforms, crates and other movers.

#include "own_world.hpp"

namespace surefoot::testing {
namespace {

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

}  // namespace
}  // namespace surefoot::testing
