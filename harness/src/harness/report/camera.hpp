#pragma once

// Choosing the part of a level that a picture shows, and placing it in the picture.

#include <algorithm>
#include <optional>
#include <span>

#include "harness/suite/scene.hpp"

namespace surefoot {

struct Camera {
  /// The point of the level that is at the picture's 0, 0.
  Vec2 origin{};
  double scale = 1;

  [[nodiscard]] Vec2 operator()(Vec2 point) const { return (point - origin) * scale; }
};

/// The least rectangle around all that is drawable of the figures and `points`; zero if none is.
[[nodiscard]] inline Rect bounds_of(const Drawing& drawing, std::span<const Vec2> points = {}) {
  std::optional<Rect> bounds;
  const auto include = [&](Vec2 point) {
    const Rect spot = Rect::spanning(point, point);
    if (capture::is_drawable(point)) bounds = united(bounds.value_or(spot), spot);
  };
  std::ranges::for_each(points, include);
  for (const Figure& figure : drawing.figures) std::ranges::for_each(figure.points, include);
  return bounds.value_or(Rect{});
}

/// The same, around the figures and the paths of `runs`.
[[nodiscard]] inline Rect bounds_of(const Drawing& drawing, std::span<const capture::Run> runs) {
  Rect bounds = bounds_of(drawing, positions_during(runs.front().track));
  for (const capture::Run& run : runs) {
    bounds = united(bounds, bounds_of({}, positions_during(run.track)));
  }
  return bounds;
}

/// A view shows all that is `needed` if it can. Otherwise it shows a part, and follows the run.
[[nodiscard]] inline double view_width(double needed, double narrowest, double widest) {
  return needed > widest ? widest / 2 : std::max(needed, narrowest);
}

/// A view of `size`, as near to `focus` as it can be within `extent`. stage.js does the same.
[[nodiscard]] inline Rect view_around(Vec2 focus, Vec2 size, const Rect& extent) {
  const auto start = [](double low, double high, double length, double wanted) {
    if (high - low <= length) return (low + high - length) / 2;
    return std::min(std::max(wanted - length / 2, low), high - length);
  };
  return Rect::sized(start(extent.left, extent.right, size.x, focus.x),
                     start(extent.top, extent.bottom, size.y, focus.y), size.x, size.y);
}

}  // namespace surefoot
