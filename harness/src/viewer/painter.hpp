#pragma once

// Paints a game behind the panels of the present Dear ImGui frame.

#include <span>
#include <vector>

#include "viewer/camera.hpp"
#include "viewer/figures.hpp"

namespace surefoot::viewer {

/// A figure that is ready to paint. Dear ImGui fills only convex polygons.
struct Shape {
  Figure figure;
  Rect bounds;
  std::vector<Trapezoid> fill;
};

/// Leaves out figures that have no points, or one that isn't finite.
[[nodiscard]] std::vector<Shape> shapes_of(const Drawing& drawing);

/// Covers the whole window. Its grid shows motion where no geometry is in view.
void paint_backdrop(const Camera& camera);

void paint_shapes(const Camera& camera, std::span<const Shape> shapes);

}  // namespace surefoot::viewer
