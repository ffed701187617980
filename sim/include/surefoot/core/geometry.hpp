#pragma once

#include <algorithm>

namespace surefoot {

/// Coordinates beyond this many pixels from the origin are refused.
inline constexpr double kMaxCoordinate = 4'000'000;

/// Pixels, y down.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// An upright rectangle, by its edges.
struct Rect {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  static constexpr Rect sized(double left, double top, double width, double height) {
    return {left, top, left + width, top + height};
  }
  static constexpr Rect spanning(Vec2 a, Vec2 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }

  [[nodiscard]] constexpr double width() const { return right - left; }
  [[nodiscard]] constexpr double height() const { return bottom - top; }
  [[nodiscard]] constexpr Vec2 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

constexpr Rect operator+(const Rect& rect, Vec2 offset) {
  return {rect.left + offset.x, rect.top + offset.y, rect.right + offset.x, rect.bottom + offset.y};
}

constexpr Rect padded(const Rect& rect, double margin) {
  return {rect.left - margin, rect.top - margin, rect.right + margin, rect.bottom + margin};
}

constexpr Rect united(const Rect& a, const Rect& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

/// Rectangles that only touch don't overlap.
constexpr bool overlap(const Rect& a, const Rect& b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

constexpr bool contains(const Rect& outer, const Rect& inner) {
  return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
         inner.bottom <= outer.bottom;
}

}  // namespace surefoot
