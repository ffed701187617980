#pragma once

// The two usual ways to move a character with Box2D alone. Both read the level and the tuning of a
// `Setup` of the built-in game. They handle only convex, fixed solids and a box body.

#include <box2d/box2d.h>

#include <vector>

#include "surefoot/core/game.hpp"

namespace surefoot::workload {

/// The default tuning's rules for running and jumping, in metres.
class BaselineController {
 public:
  explicit BaselineController(const Params& params);

  /// The velocity for this tick.
  [[nodiscard]] b2Vec2 steer(b2Vec2 velocity, Input input, bool on_floor);

 private:
  float seconds_, max_speed_, acceleration_, friction_, turn_boost_, air_acceleration_,
      air_friction_, jump_speed_, jump_cut_, gravity_, fall_multiplier_, max_fall_speed_;
  int coyote_ticks_, buffer_ticks_;

  int coyote_left_ = 0;
  int buffer_left_ = 0;
  bool jump_held_ = false;
};

/// The level as one static body, since `Step` walks the list of bodies, and the character.
class BaselineWorld {
 public:
  BaselineWorld(const Setup& setup, b2BodyType character_type);
  BaselineWorld(const BaselineWorld&) = delete;
  BaselineWorld& operator=(const BaselineWorld&) = delete;

  void step() { world.Step(seconds, 6, 2); }
  /// In pixels.
  [[nodiscard]] Vec2 feet() const;

  b2World world{b2Vec2_zero};
  b2Body* character = nullptr;
  float seconds;
};

/// A frictionless dynamic body, steered by its velocity. Its contacts say when it is on the floor.
class DynamicBaseline {
 public:
  explicit DynamicBaseline(const Setup& setup);

  void step(Input input);
  [[nodiscard]] Vec2 feet() const { return scene_.feet(); }

 private:
  [[nodiscard]] bool on_floor() const;

  BaselineWorld scene_;
  BaselineController controller_;
};

/// A kinematic body: one `QueryAABB` a tick, move-and-slide by `b2ShapeCast`, `SetTransform`,
/// `Step`.
class KinematicBaseline : private b2QueryCallback {
 public:
  explicit KinematicBaseline(const Setup& setup);

  void step(Input input);
  [[nodiscard]] Vec2 feet() const { return scene_.feet(); }

 private:
  struct Hit {
    float fraction = 1;
    b2Vec2 normal = b2Vec2_zero;
  };

  bool ReportFixture(b2Fixture* fixture) override;
  [[nodiscard]] b2AABB swept_box(b2Vec2 position, b2Vec2 move) const;
  [[nodiscard]] Hit cast(b2Vec2 position, b2Vec2 move) const;

  BaselineWorld scene_;
  BaselineController controller_;
  const b2Shape* shape_;
  b2AABB local_box_{};
  std::vector<const b2Fixture*> nearby_;
  b2Vec2 velocity_ = b2Vec2_zero;
  bool on_floor_ = false;
};

}  // namespace surefoot::workload
