#include "properties/overlap.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::testing {
namespace {

// Everything here is seen from the figure's centre.

double squared_distance(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 edge = b - a;
  const double along = edge == Vec2{} ? 0 : dot(point - a, edge) / dot(edge, edge);
  const Vec2 away = point - (a + edge * std::clamp(along, 0.0, 1.0));
  return dot(away, away);
}

bool straddles(Vec2 a, Vec2 b, Vec2 from, Vec2 to) {
  return (cross(to - from, a - from) > 0) != (cross(to - from, b - from) > 0);
}

bool intersect(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return straddles(a, b, c, d) && straddles(c, d, a, b);
}

// A segment that enters a box ends inside it or crosses a diagonal.
bool enters_box(Vec2 a, Vec2 b, Vec2 half) {
  const auto inside = [&](Vec2 p) { return std::abs(p.x) < half.x && std::abs(p.y) < half.y; };
  const Vec2 other{half.x, -half.y};
  return inside(a) || inside(b) || intersect(a, b, -half, half) || intersect(a, b, -other, other);
}

bool enters_capsule(Vec2 a, Vec2 b, Vec2 half) {
  const double radius = std::min(half.x, half.y);
  const Vec2 end{half.x - radius, half.y - radius};
  return intersect(a, b, -end, end) ||
         std::min({squared_distance(a, -end, end), squared_distance(b, -end, end),
                   squared_distance(end, a, b), squared_distance(-end, a, b)}) < radius * radius;
}

}  // namespace

bool sinks_into(const Figure& figure, Vec2 feet, const Shape& shape, double depth) {
  const Vec2 centre{feet.x, feet.y - figure.height / 2};
  const Vec2 half{figure.width / 2 - depth, figure.height / 2 - depth};
  const Rect box{-half.x, -half.y, half.x, half.y};
  bool inside = false;
  Vec2 a = (shape.closed ? shape.points.back() : shape.points.front()) - centre;
  for (const Vec2 point : shape.points) {
    const Vec2 b = point - centre;
    if (overlap(box, Rect::spanning(a, b)) &&
        (figure.capsule ? enters_capsule(a, b, half) : enters_box(a, b, half))) {
      return true;
    }
    // Count the edges straight below the centre.
    if ((a.x > 0) != (b.x > 0) && a.y + (b.y - a.y) * a.x / (a.x - b.x) > 0) inside = !inside;
    a = b;
  }
  return shape.closed && inside;
}

Vec2 offset_after(const Solid& solid, double seconds) {
  const std::vector<Vec2>& path = solid.path;
  if (path.empty()) return {};
  const auto leg = [&](std::size_t i) {
    const Vec2 span = path[i] - path[i - 1];
    return std::sqrt(dot(span, span));
  };
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) total += leg(i);
  if (total == 0) return path.front();
  double left = std::abs(std::remainder(solid.speed * seconds, 2 * total));
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (left < leg(i)) return path[i - 1] + (path[i] - path[i - 1]) * (left / leg(i));
    left -= leg(i);
  }
  return path.back();
}

}  // namespace surefoot::testing
