#pragma once

// The geometry of showing a game's drawing.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/core/drawing.hpp"

namespace surefoot::viewer {

/// The picture `fraction` of the way from one tick to the next. The n-th figure of a look moves
/// from the n-th of `before`. If their number changed there is no telling which was which, so those
/// are shown as in `after`.
[[nodiscard]] Drawing blend(const Drawing& before, Drawing after, double fraction);

/// Nothing if there are no points.
[[nodiscard]] std::optional<Rect> bounds_of(std::span<const Vec2> points);

/// Of all figures, or of those with one look.
[[nodiscard]] std::optional<Rect> bounds_of(const Drawing& drawing, std::optional<Look> look = {});

/// Clockwise on screen from the top left. The top and bottom are level, and may have no length.
using Trapezoid = std::array<Vec2, 4>;

/// Cuts a polygon, concave or not and wound either way, into convex pieces that don't overlap.
[[nodiscard]] std::vector<Trapezoid> trapezoids_of(std::span<const Vec2> polygon);

}  // namespace surefoot::viewer
