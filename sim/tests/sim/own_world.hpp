#pragma once

#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "surefoot/sim/mover.hpp"

namespace surefoot::testing {

inline constexpr double kDt = 1.0 / 60;
inline constexpr std::uintptr_t kOneWay = 1;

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

}  // namespace surefoot::testing
