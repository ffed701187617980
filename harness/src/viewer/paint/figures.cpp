#include "viewer/paint/figures.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "harness/run/bounds.hpp"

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

std::optional<Rect> bounds_of(std::span<const Vec2> points) {
  if (points.empty()) return std::nullopt;
  return bounds_around(points);
}

std::optional<Rect> bounds_of(const Drawing& drawing, std::optional<Look> look) {
  std::vector<Vec2> points;
  for (const Figure& figure : drawing.figures) {
    if (look && figure.look != *look) continue;
    points.insert(points.end(), figure.points.begin(), figure.points.end());
  }
  return bounds_of(points);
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

}  // namespace surefoot::viewer
