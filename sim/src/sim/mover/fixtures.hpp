#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/collision/scene.hpp"
#include "surefoot/sim/level.hpp"
#include "surefoot/sim/mover.hpp"

namespace surefoot {

/// A user's `b2World` as the geometry of one move.
class Fixtures final : public Geometry {
 public:
  /// `self` is the character, whose first fixture at this time is the one that filters see.
  Fixtures(b2Body& self, const MoverDef& definition, double min_floor_up);

  /// Starts a move from `feet`, with kinematic bodies where a `Step` of `dt` will leave them.
  void begin(Vec2 feet, float dt);

  /// Until this call, a move sees no other mover but one underfoot, so that platforms carry a crowd
  /// without crushing it. True if one was left out, so that the scene must look again.
  [[nodiscard]] bool let_movers_block(Vec2 feet);

  /// Tells other movers where this one's move ends.
  void announce(Vec2 feet);

  void add_still(const Rect& area, std::vector<Piece>& pieces) override;
  void add_moving(const Rect& area, std::vector<Piece>& pieces) override;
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
  [[nodiscard]] bool is_ridden(const b2Body& body) const;

  /// These work on the pieces of one child of `body`, in `scratch_`.
  [[nodiscard]] Separation nearest_scratch(Vec2 feet) const;
  [[nodiscard]] bool scratch_is_underfoot(const b2Body& body) const;
  void add_as_platform(const b2Body& body, Vec2 lift);
  void add_mover(const b2Body& body, std::vector<Piece>& still);
  void add_dynamic(const b2Body& body, std::vector<Piece>& still);

  b2Body& self_;
  b2Fixture* filtered_;
  std::function<Material(b2Fixture&)> material_;
  /// Pixels for each metre along each axis, with its sign.
  Vec2 scale_;
  Hull hull_;
  double min_floor_up_;

  Vec2 feet_{};
  float dt_ = 0;
  /// Where platforms left the feet, once they have had their turn.
  std::optional<Vec2> carried_;
  bool met_mover_ = false;
  std::optional<Pose> ridden_;
  /// By platform id.
  std::vector<Pose> platforms_;
  std::vector<Child> children_;
  std::vector<Piece> moving_;
  /// Reused, so that a move allocates only when it meets more than any before it.
  std::vector<Piece> scratch_;
  std::vector<const b2Body*> reached_;
  Shape outline_;
};

}  // namespace surefoot
