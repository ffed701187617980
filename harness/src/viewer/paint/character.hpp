#pragma once

#include <span>

#include "viewer/paint/painter.hpp"
#include "viewer/paint/pose.hpp"

namespace surefoot::viewer {

/// Paints the `kCharacter` shapes of `moving` in their true outline, with a face and limbs that
/// show the pose. For a ghost, give another colour and an `alpha` below 1.
void paint_character(const Painter& painter, std::span<const Shape> moving, const Pose& pose,
                     Colour colour = kAccent, double alpha = 1);

}  // namespace surefoot::viewer
