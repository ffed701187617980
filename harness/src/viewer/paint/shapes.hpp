#pragma once

// The geometry of showing a game's drawing.

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/core/drawing.hpp"

namespace surefoot::viewer {

/// The picture `fraction` of the way from one tick to the next. The n-th figure of a look moves
/// from the n-th of `before`. If their number changed there is no telling which was which, so those
/// are shown as in `after`.
[[nodiscard]] Drawing blend(const Drawing& before, Drawing after, double fraction);

/// Of all figures, or of those with one look. Nothing if they have no points.
[[nodiscard]] std::optional<Rect> bounds_of(const Drawing& drawing, std::optional<Look> look = {});

[[nodiscard]] Drawing translated(Drawing drawing, Vec2 offset);

/// Clockwise on screen from the top left. The top and bottom are level, and may have no length.
using Trapezoid = std::array<Vec2, 4>;

/// Cuts a polygon, concave or not and wound either way, into convex pieces that don't overlap.
[[nodiscard]] std::vector<Trapezoid> trapezoids_of(std::span<const Vec2> polygon);

inline bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// A figure that is ready to paint. Dear ImGui fills only convex polygons.
struct Shape {
  Figure figure;
  Rect bounds;
  std::vector<Trapezoid> fill;
  /// The edges that face up, less the parts that another solid or a hazard sits on.
  std::vector<std::array<Vec2, 2>> floors{};
};

/// Leaves out figures that have no points, or one that isn't finite.
[[nodiscard]] std::vector<Shape> shapes_of(const Drawing& drawing);

}  // namespace surefoot::viewer
