#include "viewer/paint/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "harness/engines/bounds.hpp"

namespace surefoot::viewer {
namespace {

/// Where an edge enters and leaves a level band.
struct Crossing {
  double top_x;
  double bottom_x;
};

/// From left to right. No vertex lies strictly inside the band.
std::vector<Crossing> crossings_of(std::span<const Vec2> polygon, double top, double bottom) {
  std::vector<Crossing> crossings;
  Vec2 from = polygon.back();
  for (const Vec2 to : polygon) {
    if (std::min(from.y, to.y) <= top && bottom <= std::max(from.y, to.y)) {
      const double slope = (to.x - from.x) / (to.y - from.y);
      crossings.push_back({from.x + slope * (top - from.y), from.x + slope * (bottom - from.y)});
    }
    from = to;
  }
  std::ranges::sort(crossings, {}, [](const Crossing& c) { return c.top_x + c.bottom_x; });
  return crossings;
}

template <class AnyDrawing>
auto figures_by_look(AnyDrawing& drawing) {
  std::map<Look, std::vector<decltype(drawing.figures.data())>> groups;
  for (auto& figure : drawing.figures) groups[figure.look].push_back(&figure);
  return groups;
}

void move_back(Figure& figure, const Figure& earlier, double fraction) {
  if (figure.points.size() != earlier.points.size()) return;
  for (std::size_t i = 0; i < figure.points.size(); ++i) {
    figure.points[i] = earlier.points[i] + (figure.points[i] - earlier.points[i]) * fraction;
  }
}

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

Drawing blend(const Drawing& before, Drawing after, double fraction) {
  auto earlier_by_look = figures_by_look(before);
  for (const auto& [look, figures] : figures_by_look(after)) {
    const auto& earlier = earlier_by_look[look];
    if (earlier.size() != figures.size()) continue;
    for (std::size_t i = 0; i < figures.size(); ++i) move_back(*figures[i], *earlier[i], fraction);
  }
  return after;
}

Drawing translated(Drawing drawing, Vec2 offset) {
  for (Figure& figure : drawing.figures) {
    for (Vec2& point : figure.points) point += offset;
  }
  return drawing;
}

std::optional<Rect> bounds_of(const Drawing& drawing, std::optional<Look> look) {
  std::vector<Vec2> points;
  for (const Figure& figure : drawing.figures) {
    if (look && figure.look != *look) continue;
    points.insert(points.end(), figure.points.begin(), figure.points.end());
  }
  return points.empty() ? std::nullopt : std::optional(bounds_around(points));
}

std::vector<Trapezoid> trapezoids_of(std::span<const Vec2> polygon) {
  std::set<double> levels;
  for (const Vec2 point : polygon) levels.insert(point.y);

  std::vector<Trapezoid> pieces;
  std::optional<double> top;
  for (const double bottom : levels) {
    if (top) {
      // Edges alternate between entering the polygon and leaving it.
      const std::vector<Crossing> sides = crossings_of(polygon, *top, bottom);
      for (std::size_t i = 0; i + 1 < sides.size(); i += 2) {
        const Crossing& left = sides[i];
        const Crossing& right = sides[i + 1];
        pieces.push_back({{{left.top_x, *top},
                           {right.top_x, *top},
                           {right.bottom_x, bottom},
                           {left.bottom_x, bottom}}});
      }
    }
    top = bottom;
  }
  return pieces;
}

std::vector<Shape> shapes_of(const Drawing& drawing) {
  std::vector<Shape> shapes;
  for (const Figure& figure : drawing.figures) {
    if (figure.points.empty() || !std::ranges::all_of(figure.points, is_finite)) continue;
    shapes.push_back({figure, bounds_around(figure.points), {}});
    if (figure.closed) shapes.back().fill = trapezoids_of(figure.points);
  }
  const Undersides undersides = undersides_of(shapes);
  for (Shape& shape : shapes) {
    if (shape.figure.closed) find_floors(shape, undersides);
  }
  return shapes;
}

}  // namespace surefoot::viewer
