#include "viewer/watch/thin_path.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::viewer::watch {
namespace {

bool may_cross(Vec2 from, Vec2 to, const Rect& view) {
  return std::isfinite(from.x + from.y + to.x + to.y) && overlap(Rect::spanning(from, to), view);
}

/// Reumann and Witkam's method, in one pass: a line grows for as long as the points go forwards in
/// a narrow strip.
std::vector<Vec2> thinned(std::span<const Vec2> points, double half_width) {
  std::vector<Vec2> kept{points.front()};
  Vec2 heading;
  double reach = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    Vec2 offset = points[i] - kept.back();
    if (reach > 0) {
      if (std::abs(cross(heading, offset)) <= half_width && dot(heading, offset) >= reach) {
        reach = dot(heading, offset);
        continue;
      }
      kept.push_back(points[i - 1]);
      offset = points[i] - kept.back();
      reach = 0;
    }
    if (dot(offset, offset) > half_width * half_width) {
      heading = offset * (1 / std::sqrt(dot(offset, offset)));
      reach = dot(heading, offset);
    }
  }
  if (kept.back() != points.back()) kept.push_back(points.back());
  return kept;
}

}  // namespace

std::vector<std::vector<Vec2>> thin_path(std::span<const Vec2> path, const Rect& view,
                                         double tolerance) {
  const Rect near = padded(view, tolerance);
  std::vector<std::vector<Vec2>> lines;
  for (std::size_t first = 0; first + 1 < path.size(); ++first) {
    std::size_t last = first;
    while (last + 1 < path.size() && may_cross(path[last], path[last + 1], near)) ++last;
    if (last > first)
      lines.push_back(thinned(path.subspan(first, last - first + 1), tolerance / 2));
    first = last;
  }
  return lines;
}

std::vector<std::vector<Vec2>> without_overdraw(std::span<const std::vector<Vec2>> lines,
                                                const Rect& view, double cell) {
  const auto cells = [&](double length) { return static_cast<std::size_t>(length / cell); };
  const std::size_t columns = cells(view.width()) + 2;
  std::vector<bool> crossed(columns * (cells(view.height()) + 2));
  const auto crosses_new = [&](Vec2 from, Vec2 to) {
    if (!contains(view, Rect::spanning(from, to))) return true;
    const std::size_t steps = cells(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))) + 1;
    const Vec2 stride = (to - from) * (1 / static_cast<double>(steps));
    Vec2 at = from - Vec2{view.left, view.top};
    bool any = false;
    for (std::size_t step = 0; step <= steps; ++step, at += stride) {
      const std::size_t index = cells(at.y) * columns + cells(at.x);
      any = any || !crossed[index];
      crossed[index] = true;
    }
    return any;
  };

  std::vector<std::vector<Vec2>> kept;
  for (const std::vector<Vec2>& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (!crosses_new(line[i - 1], line[i])) continue;
      if (kept.empty() || kept.back().back() != line[i - 1]) kept.push_back({line[i - 1]});
      kept.back().push_back(line[i]);
    }
  }
  return kept;
}

}  // namespace surefoot::viewer::watch
