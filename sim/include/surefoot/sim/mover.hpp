#pragma once

#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>

#include <functional>
#include <memory>
#include <span>

#include "surefoot/sim/body.hpp"

namespace surefoot {

/// What a fixture is like to stand on.
struct Material {
  /// Solid from above only.
  bool one_way = false;
  /// Only reported, in `Body::floor`: friction is the controller's business.
  bool ice = false;
};

/// Distances are in pixels. The defaults are those of the `forgiving` preset.
struct MoverDef {
  /// The bottom centre.
  Vec2 feet{};
  BodyShape shape = BodyShape::kBox;
  double width = 16;
  double height = 32;

  double pixels_per_metre = 32;
  /// The world's y axis points up. The mover's own always points down: pixel y is minus world y.
  bool y_up = false;
  /// Seen from above: every face is a wall, and one-way fixtures aren't there.
  bool top_down = false;

  /// Steeper faces are walls.
  double max_slope_degrees = 50;
  /// Keeps a walking body on the ground over crests and down slopes, at any speed.
  bool follows_ground = true;
  /// A walking body stays on a floor that falls away by at most this much in a tick.
  double snap_distance = 1;
  double step_height = 4;
  /// A rising body is shifted aside by at most this much to clear a corner.
  double corner_correction = 4;

  b2Filter filter{};
  /// Called during moves, for the fixtures nearby. Without it, all are plain solids.
  std::function<Material(b2Fixture&)> material{};
};

/// The built-in game's move-and-slide, for a kinematic body in your own `b2World`.
///
/// Call `move` once before each `b2World::Step`. Static and kinematic fixtures stop the body,
/// kinematic ones carry and push it, and it pushes dynamic ones and stands on them. It passes
/// through sensors, and whatever the world's contact filter rejects. Edges and chains are solid
/// from both sides. Nothing is cached between moves, so change the world freely, but not
/// inside `Step`: there, whatever would move the body throws `Error`. Two movers block each other.
class Mover {
 public:
  /// Creates the body, placed as by `teleport`. `world` must outlive the mover, and not be inside
  /// `Step`. Throws `Error` for a definition that can't work.
  Mover(b2World& world, const MoverDef& definition);
  Mover(Mover&& other) noexcept;
  Mover& operator=(Mover&& other) noexcept;
  /// Destroys the body.
  ~Mover();

  /// Moves at `velocity` (px/s, y down) for `dt` seconds, and gives the Box2D body the velocity
  /// with which the next `Step` of `dt` takes it there. Throws `Error` unless all is finite and
  /// `dt` is positive.
  void move(Vec2 velocity, double dt);

  /// Lets the next move fall through the one-way floor underfoot, if nothing else holds the body.
  void drop_through();

  /// Stops the body at `feet`, pushed out of any solid by the short way, and grounded if it touches
  /// a floor.
  void teleport(Vec2 feet);

  /// Where the last move ends. Its velocity is what the faces that it met left of yours: start the
  /// next tick's from it. The next move changes it, so copy it to keep it.
  [[nodiscard]] const Body& state() const;

  /// Goes back to an earlier `state`. Put the rest of the world back first.
  void restore(const Body& state);

  /// In the last move, a kinematic body pressed it against something, with no way out.
  [[nodiscard]] bool crushed() const;

  /// The sensors that it overlaps where the last move ends, which Box2D reports only for dynamic
  /// bodies. Valid until the next move, or until you destroy one.
  [[nodiscard]] std::span<b2Fixture* const> sensors() const;

  /// Kinematic, with its origin at the feet. Set its user data or filters, or add sensors, but
  /// leave its motion, damping, gravity scale and own fixtures in place.
  [[nodiscard]] b2Body& body();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot
