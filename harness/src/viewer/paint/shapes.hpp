#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "viewer/paint/figures.hpp"

namespace surefoot::viewer {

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
