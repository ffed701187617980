#include "viewer/paint/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace surefoot::viewer {
namespace {

/// For each height, the left and right ends of the undersides that lie on it, from left to right.
using Undersides = std::map<double, std::vector<std::pair<double, double>>>;

Undersides undersides_of(std::span<const Shape> shapes) {
  Undersides undersides;
  for (const Shape& shape : shapes) {
    const Look look = shape.figure.look;
    if (look != Look::kSolid && look != Look::kIce && look != Look::kHazard) continue;
    for (const Trapezoid& piece : shape.fill)
      undersides[piece[3].y].emplace_back(piece[3].x, piece[2].x);
  }
  for (auto& [height, spans] : undersides) std::ranges::sort(spans);
  return undersides;
}

void add_floor(Shape& shape, Vec2 left, Vec2 right, const Undersides& undersides) {
  if (const auto above = undersides.find(left.y); left.y == right.y && above != undersides.end()) {
    for (const auto& [from, to] : above->second) {
      if (from >= right.x) break;
      if (from > left.x) shape.floors.push_back({left, {from, left.y}});
      left.x = std::max(left.x, to);
    }
  }
  if (left.x < right.x) shape.floors.push_back({left, right});
}

void find_floors(Shape& shape, const Undersides& undersides) {
  const std::vector<Vec2>& points = shape.figure.points;
  double winding = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    winding += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  Vec2 from = points.back();
  for (const Vec2 to : points) {
    const auto [left, right] = winding > 0 ? std::pair(from, to) : std::pair(to, from);
    if (right.x - left.x > std::abs(to.y - from.y) / 2) add_floor(shape, left, right, undersides);
    from = to;
  }
}

}  // namespace

std::vector<Shape> shapes_of(const Drawing& drawing) {
  std::vector<Shape> shapes;
  for (const Figure& figure : drawing.figures) {
    const std::optional<Rect> bounds = bounds_of(figure.points);
    if (!bounds || !std::ranges::all_of(figure.points, is_finite)) continue;
    shapes.push_back({figure, *bounds, {}});
    if (figure.closed) shapes.back().fill = trapezoids_of(figure.points);
  }
  const Undersides undersides = undersides_of(shapes);
  for (Shape& shape : shapes) {
    if (shape.figure.closed) find_floors(shape, undersides);
  }
  return shapes;
}

}  // namespace surefoot::viewer
