#include "properties/overlap.hpp"

#include <gtest/gtest.h>

namespace surefoot::testing {
namespace {

constexpr Figure kBox{16, 32, false};
constexpr Figure kCapsule{16, 32, true};

TEST(OverlapJudge, MeasuresDepthAtAFace) {
  const Shape floor{{{-100, 0}, {100, 0}}, false};
  for (const Figure& figure : {kBox, kCapsule}) {
    EXPECT_FALSE(sinks_into(figure, {0, 0.049}, floor, 0.05));
    EXPECT_TRUE(sinks_into(figure, {0, 0.051}, floor, 0.05));
    EXPECT_TRUE(sinks_into(figure, {0, 16}, floor, 0.05));
  }
}

TEST(OverlapJudge, RoundsOnlyACapsulesCorners) {
  // The corner is 6 and 6 px from the centre of the round foot, and then 5 and 5.
  const Shape ledge = Shape::of({0, 0, 50, 50});
  EXPECT_TRUE(sinks_into(kBox, {-6, 2}, ledge, 0.05));
  EXPECT_FALSE(sinks_into(kCapsule, {-6, 2}, ledge, 0.05));
  EXPECT_TRUE(sinks_into(kCapsule, {-5, 3}, ledge, 0.05));
}

TEST(OverlapJudge, SeesABodyWhollyInsideAPolygonAndTheReverse) {
  Shape shape = Shape::of({-99, -99, 99, 99});
  EXPECT_TRUE(sinks_into(kBox, {}, shape, 0.05));
  shape.closed = false;
  EXPECT_FALSE(sinks_into(kBox, {}, shape, 0.05));
  EXPECT_TRUE(sinks_into(kBox, {}, Shape::of({3, -16, 4, -15}), 0.05));
}

}  // namespace
}  // namespace surefoot::testing
