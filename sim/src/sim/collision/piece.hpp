#pragma once

// The character's shape against one piece of geometry.

#include <algorithm>

#include "sim/collision/rects.hpp"
#include "surefoot/sim/body.hpp"

namespace surefoot {

/// A move that would go less than this far past a face doesn't hit it. Without it, a body snags on
/// the seams between tiles, and rounding decides the tick of a landing.
inline constexpr double kSkin = 1e-4;

/// Far enough past the skin to find a face that the body touches.
inline constexpr double kProbe = 10 * kSkin;

/// An upright box, with rounded ends if it has a radius: a capsule.
struct Hull {
  double half_width = 0;
  double height = 0;
  double radius = 0;

  static constexpr Hull box(double width, double height) { return {width / 2, height, 0}; }
  /// One that is wider than it is high lies on its side.
  static constexpr Hull capsule(double width, double height) {
    return {width / 2, height, std::min(width, height) / 2};
  }

  static constexpr Hull of(BodyShape shape, double width, double height) {
    return shape == BodyShape::kCapsule ? capsule(width, height) : box(width, height);
  }

  [[nodiscard]] constexpr Rect bounds(Vec2 feet) const {
    return {feet.x - half_width, feet.y - height, feet.x + half_width, feet.y};
  }
  /// All that it covers while its feet are anywhere in a rectangle.
  [[nodiscard]] constexpr Rect bounds(const Rect& feet) const {
    return {feet.left - half_width, feet.top - height, feet.right + half_width, feet.bottom};
  }
  [[nodiscard]] constexpr Rect swept_bounds(Vec2 from, Vec2 to) const {
    return bounds(path_between(from, to));
  }
  /// Where the feet are while it is inside `room`.
  [[nodiscard]] constexpr Rect feet_inside(const Rect& room) const {
    return {room.left + half_width, room.top + height, room.right - half_width, room.bottom};
  }
  [[nodiscard]] constexpr Vec2 centre(Vec2 feet) const { return {feet.x, feet.y - height / 2}; }
};

/// An upright rectangle, a segment or a circle. Polygons are swept by their edges, so they may be
/// concave and have any number of vertices.
struct Piece {
  Rect bounds{};
  /// Zero, unless the piece is a slanted segment: a diagonal of `bounds` with this upward normal.
  Vec2 normal{};
  /// Zero, unless the piece is the circle that fills `bounds`.
  double radius = 0;
  /// How far it moved in this tick to get where it is.
  Vec2 motion{};
  Surface surface{};

  [[nodiscard]] static Piece segment(Vec2 a, Vec2 b, Surface surface = {});

  [[nodiscard]] constexpr bool slanted() const { return normal.y != 0; }
  /// Its bounds are its outline.
  [[nodiscard]] constexpr bool upright() const { return !slanted() && radius == 0; }
};

struct Separation {
  /// Negative in overlap.
  double distance = 0;
  /// The way out, from the piece to the hull.
  Vec2 normal{};
  /// The nearest points are on a curve around a vertex, not on a flat face.
  bool rounded = false;
};

/// Exact for a round hull or piece, and in overlap. Otherwise the distance is a lower bound.
[[nodiscard]] Separation separation(const Hull& hull, Vec2 feet, const Piece& piece);

/// Deeper than a sweep would let it get.
[[nodiscard]] inline bool penetrates(const Hull& hull, Vec2 feet, const Piece& piece) {
  return overlap(hull.bounds(feet), piece.bounds) &&
         separation(hull, feet, piece).distance < -2 * kSkin;
}

/// Where a moving hull gets deeper into a piece than the skin. One that is deeper already, and
/// moves deeper still, has an impact at once.
struct Impact {
  /// The time if there is none. An `optional` would keep every impact out of the registers.
  static constexpr double kNever = 2;

  /// As a fraction of the step. It orders the impacts of one sweep.
  double time = kNever;
  Vec2 normal{};
  /// From the start of the step to true contact, along the normal.
  double gap = 0;
  bool rounded = false;

  explicit constexpr operator bool() const { return time < kNever; }
};

[[nodiscard]] Impact find_impact(const Hull& hull, Vec2 feet, Vec2 step, const Piece& piece);

/// By more than the rounding of a step along the face.
[[nodiscard]] constexpr bool presses_into(Vec2 step, Vec2 normal) {
  return dot(step, normal) < -kSkin / 1000;
}

/// The part of `v` along a face.
[[nodiscard]] constexpr Vec2 projected(Vec2 v, Vec2 normal) { return v - normal * dot(v, normal); }

}  // namespace surefoot
