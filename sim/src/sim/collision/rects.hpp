#pragma once

// Rectangle arithmetic for the movement loop, written so that it compiles without branches.

#include "sim/exact_math.hpp"

namespace surefoot {

inline constexpr Rect kEverywhere{-1e300, -1e300, 1e300, 1e300};
/// It contains and overlaps nothing.
inline constexpr Rect kNowhere{1e300, 1e300, -1e300, -1e300};

/// The same as `Rect::spanning`.
[[nodiscard]] constexpr Rect path_between(Vec2 a, Vec2 b) {
  return {lesser(a.x, b.x), lesser(a.y, b.y), greater(a.x, b.x), greater(a.y, b.y)};
}

[[nodiscard]] constexpr Rect intersection(const Rect& a, const Rect& b) {
  return {greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
          lesser(a.bottom, b.bottom)};
}

/// Negative if they overlap.
[[nodiscard]] constexpr double gap_between(const Rect& a, const Rect& b) {
  return greater(greater(a.left - b.right, b.left - a.right),
                 greater(a.top - b.bottom, b.top - a.bottom));
}

}  // namespace surefoot
