#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <vector>

#include "sim/level/level_geometry.hpp"

namespace surefoot {

/// One simulator's `b2World`: the level as a static body, and the character and platforms as
/// kinematic ones. A user may change it at will, so it is never shared, and no tick reads it.
class LevelWorld {
 public:
  /// `geometry` must outlive it.
  LevelWorld(const LevelGeometry& geometry, const Hull& hull);

  [[nodiscard]] b2World& world() { return world_; }
  [[nodiscard]] b2Body& character() { return *character_; }

  /// Drives the kinematic bodies by velocity to where they are on that tick, through one `Step`.
  void step(std::uint64_t tick, Vec2 feet, double dt);
  /// Puts them there at once.
  void place(std::uint64_t tick, Vec2 feet);

 private:
  struct Platform {
    const Route* route;
    b2Body* body;
  };

  b2World world_;
  b2Body* ground_;
  b2Body* character_;
  std::vector<Platform> platforms_;
};

}  // namespace surefoot
