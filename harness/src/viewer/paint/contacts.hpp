#pragma once

#include <span>
#include <vector>

#include "viewer/paint/pose.hpp"
#include "viewer/paint/shapes.hpp"

namespace surefoot::viewer {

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

}  // namespace surefoot::viewer
