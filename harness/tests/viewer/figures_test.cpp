#include "viewer/paint/shapes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "viewer/paint/painter.hpp"

namespace surefoot::viewer {
namespace {

int pieces_holding(std::span<const Trapezoid> pieces, Vec2 point) {
  return static_cast<int>(std::ranges::count_if(pieces, [&](const Trapezoid& piece) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (cross(piece[(i + 1) % piece.size()] - piece[i], point - piece[i]) < 0) return false;
    }
    return true;
  }));
}

TEST(Trapezoids, CoverAConcavePolygonOnceAndNothingElse) {
  // A 10 x 10 square with a V cut from its top, down to (5, 5).
  std::vector<Vec2> notched{{0, 0}, {5, 5}, {10, 0}, {10, 10}, {0, 10}};
  for (int winding = 0; winding < 2; ++winding) {
    const std::vector<Trapezoid> pieces = trapezoids_of(notched);
    for (int cell = 0; cell < 12 * 12; ++cell) {
      const auto [row, column] = std::div(cell, 12);
      const Vec2 p{column - 0.75, row - 0.5};
      const bool inside = p.x > 0 && p.x < 10 && p.y < 10 && p.y > std::min(p.x, 10 - p.x);
      EXPECT_EQ(pieces_holding(pieces, p), inside ? 1 : 0) << p.x << ", " << p.y;
    }
    std::ranges::reverse(notched);
  }
}

TEST(Trapezoids, APolygonWithoutHeightHasNone) {
  EXPECT_TRUE(trapezoids_of({}).empty());
  EXPECT_TRUE(trapezoids_of(std::vector<Vec2>{{0, 1}, {5, 1}, {9, 1}}).empty());
}

TEST(Blend, MatchesFiguresByLookWhenOthersComeAndGo) {
  Drawing before;
  before.rect(Look::kHazard, {0, 0, 10, 10});
  before.rect(Look::kHazard, {100, 0, 110, 10});
  before.rect(Look::kCharacter, {0, 0, 16, 32});
  Drawing after;
  after.rect(Look::kHazard, {100, 0, 110, 10});
  after.rect(Look::kCharacter, {8, 4, 24, 36});
  after.rect(Look::kAttack, {24, 4, 40, 20});

  const Drawing between = blend(before, after, 0.25);
  EXPECT_EQ(bounds_of(between, Look::kCharacter), (Rect{2, 1, 18, 33}));
  EXPECT_EQ(bounds_of(between, Look::kHazard), (Rect{100, 0, 110, 10}));
  EXPECT_EQ(bounds_of(between, Look::kAttack), (Rect{24, 4, 40, 20}));
}

Drawing character_at(Vec2 centre) {
  Drawing drawing;
  drawing.rect(Look::kCharacter, Rect{-8, -16, 8, 16} + centre);
  return drawing;
}

TEST(Camera, IgnoresASmallStepAndFollowsALongRun) {
  Camera camera = initial_camera({}, character_at({100, 400}));
  follow(camera, character_at({110, 350}));
  EXPECT_EQ(camera.centre, (Vec2{100, 400}));
  follow(camera, character_at({5000, -3000}));
  EXPECT_NEAR(camera.centre.x, 5000, camera.span / 4);
  EXPECT_NEAR(camera.centre.y, -3000, camera.span / 4);
}

TEST(Camera, ShowsEverythingInAGameWithoutACharacter) {
  Drawing level;
  level.rect(Look::kSolid, {0, 0, 900, 100});
  const Camera camera = initial_camera(level, {});
  EXPECT_EQ(camera.centre, (Vec2{450, 50}));
  EXPECT_GE(camera.span, 900);
  EXPECT_GT(initial_camera({}, {}).span, 0);
}

}  // namespace
}  // namespace surefoot::viewer
