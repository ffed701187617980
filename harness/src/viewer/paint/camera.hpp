#pragma once

#include "surefoot/core/drawing.hpp"

namespace surefoot::viewer {

/// The part of the level that the window shows, in level pixels.
struct Camera {
  Vec2 centre{};
  /// The side of the largest square in view.
  double span = 1;
};

/// A first view: around the character and scaled to it, or without one, of everything.
[[nodiscard]] Camera opening_camera(const Drawing& level, const Drawing& moving);

/// Moves just enough to keep the character near the middle. Its own turns and small jumps leave the
/// view still, so that the eye judges the character's motion and not the camera's.
void follow(Camera& camera, const Drawing& moving);

}  // namespace surefoot::viewer
