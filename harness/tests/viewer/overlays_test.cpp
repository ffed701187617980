// What the window works out from a drawing and a row of fields.

#include <gtest/gtest.h>

#include "viewer/paint/character.hpp"

namespace surefoot::viewer {
namespace {

TEST(Contacts, AreTheNormalsOfTheEdgesThatTheBodyLiesAgainst) {
  Drawing drawing;
  drawing.polygon(Look::kSolid, {{0, 0}, {40, -30}, {40, 0}});
  drawing.rect(Look::kSolid, {-50, -100, 4, -20});
  drawing.rect(Look::kCharacter, {4, -47, 20, -15});
  const std::vector<Shape> shapes = shapes_of(drawing);
  EXPECT_TRUE(find_contacts(shapes, {}, shapes.back(), {}).empty());

  const auto contacts =
      find_contacts(shapes, {}, shapes.back(), {.on_floor = true, .on_wall = true});
  ASSERT_EQ(contacts.size(), 2U);
  EXPECT_NEAR(contacts[0].normal.x, -0.6, 1e-12);
  EXPECT_NEAR(contacts[0].point.y, -15, 1e-12);
  EXPECT_EQ(contacts[1].normal, (Vec2{1, 0}));
}

TEST(Shapes, AFloorEndsWhereASolidSitsOnIt) {
  Drawing drawing;
  drawing.rect(Look::kSolid, {0, 0, 100, 10});
  drawing.rect(Look::kSolid, {20, -10, 30, 0});
  drawing.rect(Look::kGoal, {60, -10, 70, 0});
  const std::vector<std::array<Vec2, 2>> floors{{{{0, 0}, {20, 0}}}, {{{30, 0}, {100, 0}}}};
  EXPECT_EQ(shapes_of(drawing).front().floors, floors);
}

TEST(Pose, AGameWithFewFieldsGetsItsVelocityAndEventsFromTheChanges) {
  const Roles roles{.x = "a", .y = "b", .on_floor = "c"};
  const std::vector<Field> fields{{"a"}, {"b"}, {"c"}};
  const Pose pose =
      read_pose(roles, fields, 10, 1, std::vector{-2.0, -3.0, 0.0}, std::vector{0.0, 0.0, 1.0});
  EXPECT_EQ(pose.velocity, (Vec2{-20, -30}));
  EXPECT_EQ(pose.facing, -1);
  EXPECT_EQ(pose.events, std::vector<std::string>{"jump"});
  EXPECT_FALSE(pose.health);
}

}  // namespace
}  // namespace surefoot::viewer
