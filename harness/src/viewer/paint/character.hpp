#pragma once

// The character, and what is drawn on it to explain its motion.

#include <span>
#include <vector>

#include "viewer/paint/painter.hpp"
#include "viewer/paint/pose.hpp"
#include "viewer/paint/shapes.hpp"

namespace surefoot::viewer {

/// Paints the `kCharacter` shapes of `moving` in their true outline, with a face and limbs that
/// show the pose. For a ghost, give another colour and an `alpha` below 1.
void paint_character(const Painter& painter, std::span<const Shape> moving, const Pose& pose,
                     Colour colour = kAccent, double alpha = 1);

struct Contact {
  Vec2 point{};
  /// Of length 1, out of the surface.
  Vec2 normal{};
};

/// For each of the floor, wall and ceiling that `pose` says the character touches, the nearest
/// drawn edge that it lies against. On a corner, a floor or ceiling is taken to be level.
[[nodiscard]] std::vector<Contact> find_contacts(std::span<const Shape> level,
                                                 std::span<const Shape> moving, const Shape& body,
                                                 const Pose& pose);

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
