#pragma once

#include <span>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// The least rectangle around `points`, which must not be empty.
[[nodiscard]] inline Rect bounds_around(std::span<const Vec2> points) {
  Rect bounds = Rect::spanning(points.front(), points.front());
  for (const Vec2 point : points) bounds = united(bounds, Rect::spanning(point, point));
  return bounds;
}

}  // namespace surefoot
