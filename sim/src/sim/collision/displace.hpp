#pragma once

// The ways in which the world moves a body.

#include <optional>

#include "sim/collision/scene.hpp"

namespace surefoot {

struct Displaced {
  /// How far the platform that it stood on moved in this tick.
  std::optional<Vec2> ride{};
  /// A platform pressed it against something, and there was no way out.
  bool crushed = false;
};

/// Lets this tick's moving pieces carry and push the body. Call it before the body's own move.
[[nodiscard]] Displaced move_with_platforms(Body& body, const Obstacles& obstacles, Scene& scene);

/// Gives a body that has just left a platform that platform's velocity. A sinking one doesn't
/// weaken a jump.
void inherit_velocity(Body& body, Vec2 platform_velocity);

/// Moves a body that is inside two-way solids out by the shortest straight way that it finds.
void push_out(Body& body, Scene& scene);

}  // namespace surefoot
