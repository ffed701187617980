#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/scene.hpp"
#include "surefoot/sim/level.hpp"
#include "surefoot/sim/mover.hpp"

namespace surefoot {

/// A user's `b2World` as the geometry of one move.
class Fixtures final : public Geometry {
 public:
  /// `self` is the character, whose first fixture is the one that filters see.
  Fixtures(b2Body& self, const MoverDef& definition, double min_floor_up);

  /// Starts a move from `feet`, with kinematic bodies where a `Step` of `dt` will leave them.
  void begin(Vec2 feet, float dt);

  void add_still(const Rect& area, std::vector<Piece>& pieces) override;
  void add_moving(std::vector<Piece>& pieces) override;
  [[nodiscard]] bool fills(Vec2 point) const override;

  /// Platform ids last for one move. The first keeps a platform's body for the next move, and the
  /// second gives the id that it has there, once the area around the feet has been looked at.
  void ride(std::int32_t platform);
  [[nodiscard]] std::int32_t ridden_platform() const;

  /// Those that the hull overlaps at `feet`, within the area last looked at.
  void find_sensors(Vec2 feet, std::vector<b2Fixture*>& sensors);

  [[nodiscard]] b2Vec2 in_world(Vec2 pixels) const;

 private:
  /// A fixture, or one edge of a chain.
  struct Child {
    b2Fixture* fixture;
    std::int32_t index;
  };

  struct Pose {
    /// Only compared: the user may have destroyed it since.
    const b2Body* body;
    b2Transform transform;
  };

  void find_children(const Rect& area, std::vector<Child>& children) const;
  [[nodiscard]] b2Transform pose_after_step(const b2Body& body) const;
  [[nodiscard]] Vec2 in_pixels(b2Vec2 metres) const;
  /// Appends its pieces, and says whether it encloses `point`.
  bool add_child(const Child& child, Vec2 point, std::vector<Piece>& pieces);
  void add_as_platform(const b2Body& body, Vec2 lift);
  void add_dynamic(const Child& child, std::vector<Piece>& still);

  b2Body& self_;
  std::function<Material(b2Fixture&)> material_;
  /// Pixels for each metre along each axis, with its sign.
  Vec2 scale_;
  Hull hull_;
  double min_floor_up_;

  Vec2 feet_{};
  float dt_ = 0;
  std::optional<Pose> ridden_;
  /// By platform id.
  std::vector<Pose> platforms_;
  std::vector<Child> children_;
  std::vector<Piece> moving_;
  /// Reused, so that a move allocates only when it meets more than any before it.
  std::vector<Piece> scratch_;
  Shape outline_;
};

}  // namespace surefoot
