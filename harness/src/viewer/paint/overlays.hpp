#pragma once

// What is drawn on the character to explain its motion.

#include <span>

#include "viewer/paint/painter.hpp"
#include "viewer/paint/pose.hpp"

namespace surefoot::viewer {

struct Overlays {
  /// The animation's name and the health.
  bool state = true;
  bool velocity = true;
  /// The normals of the surfaces that the character touches.
  bool contacts = true;
};

void paint_overlays(const Painter& painter, std::span<const Shape> level,
                    std::span<const Shape> moving, const Pose& pose, const Overlays& shown = {});

}  // namespace surefoot::viewer
