#include "sim/collision/piece.hpp"

#include <cmath>
#include <limits>

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

// The skin shrinks the hull, not the pieces, so that pieces that touch have no notch between them.
// It is thinner at the sides, so that a box that meets a corner exactly lands on it.
constexpr Vec2 kBoxSkin{0.7 * kSkin, kSkin};

// How far a box with those half sizes reaches along a direction.
double reach(Vec2 half, Vec2 direction) {
  return std::abs(direction.x) * half.x + std::abs(direction.y) * half.y;
}

// A piece and a hull with their round parts taken off, seen from the hull's centre. Differences
// are taken first, so that little is lost far from the origin.
struct Cores {
  Rect piece;
  Vec2 normal;
  Vec2 half;
  double radius;
};

Cores cores_of(const Hull& hull, Vec2 feet, const Piece& piece) {
  return {padded(piece.bounds + -feet + Vec2{0, hull.height / 2}, -piece.radius),
          piece.normal,
          {hull.half_width - hull.radius, hull.height / 2 - hull.radius},
          hull.radius + piece.radius};
}

// The separating-axis test.
Separation widest_gap(const Rect& piece, Vec2 normal, Vec2 half) {
  Separation best{piece.top - half.y, {0, -1}};
  const auto consider = [&](double distance, Vec2 direction) {
    if (distance > best.distance) best = {distance, direction};
  };
  consider(-half.y - piece.bottom, {0, 1});
  consider(piece.left - half.x, {-1, 0});
  consider(-half.x - piece.right, {1, 0});
  if (normal.y != 0) {
    const double above = -dot(normal, piece.centre());
    consider(std::abs(above) - reach(half, normal), above < 0 ? -normal : normal);
  }
  return best;
}

// From a rectangle to the box around the origin, which must not overlap it.
Separation nearest_to_rect(const Rect& rect, Vec2 half) {
  const Vec2 away{greater(-half.x - rect.right, 0.0) - greater(rect.left - half.x, 0.0),
                  greater(-half.y - rect.bottom, 0.0) - greater(rect.top - half.y, 0.0)};
  // Off a flat side, the root and the divisions would be exact.
  if (away.x == 0) return {std::abs(away.y), {0, std::copysign(1.0, away.y)}};
  if (away.y == 0) return {std::abs(away.x), {std::copysign(1.0, away.x), 0}};
  const double distance = length(away);
  return {distance, {away.x / distance, away.y / distance}, true};
}

Separation nearest_to_segment(const Rect& bounds, Vec2 up, Vec2 half) {
  const Vec2 left{bounds.left, up.x > 0 ? bounds.top : bounds.bottom};
  const Vec2 right{bounds.right, up.x > 0 ? bounds.bottom : bounds.top};
  const double above = -dot(up, bounds.centre());
  const Vec2 normal = above < 0 ? -up : up;
  const Vec2 corner{normal.x > 0 ? -half.x : half.x, normal.y > 0 ? -half.y : half.y};
  const double clearance = std::abs(above) - reach(half, up);
  const Vec2 along = right - left;
  if (clearance > 0 && dot(corner - left, along) >= 0 && dot(corner - right, along) <= 0) {
    return {clearance, normal};
  }
  const Separation to_left = nearest_to_rect(Rect::spanning(left, left), half);
  const Separation to_right = nearest_to_rect(Rect::spanning(right, right), half);
  return to_left.distance <= to_right.distance ? to_left : to_right;
}

Separation nearest(const Cores& cores, Vec2 offset) {
  const Rect piece = cores.piece + -offset;
  Separation found = widest_gap(piece, cores.normal, cores.half);
  if (found.distance > kSkin / 1000 && cores.radius > 0) {
    found = cores.normal.y != 0 ? nearest_to_segment(piece, cores.normal, cores.half)
                                : nearest_to_rect(piece, cores.half);
  }
  found.distance -= cores.radius;
  return found;
}

std::optional<Impact> impact_from_inside(const Separation& way_out, Vec2 step) {
  if (!presses_into(step, way_out.normal)) return std::nullopt;
  return Impact{0, way_out.normal, way_out.distance, way_out.rounded};
}

// Distance to a convex shape is convex along a line, so Newton's method never steps past contact.
std::optional<Impact> find_round_impact(const Cores& cores, Vec2 step) {
  constexpr int kMaxSteps = 40;
  constexpr double kConverged = 1e-11;
  Separation near = nearest(cores, {});
  if (near.distance < -kSkin) return impact_from_inside(near, step);
  double time = 0;
  for (int i = 0;; ++i) {
    const double closing = -dot(near.normal, step);
    const double room = near.distance + kSkin;
    if (closing <= 0 || room >= (1 - time) * closing) return std::nullopt;
    if (room < kConverged || i == kMaxSteps) {
      return Impact{time, near.normal, near.distance + time * closing, near.rounded};
    }
    time += room / closing;
    near = nearest(cores, step * time);
  }
}

// The times at which a point that starts at 0 is within every slab given so far.
struct Window {
  double enter = -std::numeric_limits<double>::infinity();
  double exit = std::numeric_limits<double>::infinity();
  Vec2 normal{};

  void clip(double low, double high, double speed, Vec2 axis) {
    if (speed == 0) {
      if (low >= 0 || high <= 0) exit = -1;
      return;
    }
    const double entry = (speed > 0 ? low : high) / speed;
    exit = lesser(exit, (speed > 0 ? high : low) / speed);
    if (entry > enter) {
      enter = entry;
      normal = speed > 0 ? -axis : axis;
    }
  }
};

std::optional<Impact> find_box_impact(const Cores& cores, Vec2 step) {
  const Rect& piece = cores.piece;
  const Vec2 half = cores.half - kBoxSkin;
  Window window;
  if (cores.normal.y != 0) {
    const double middle = dot(cores.normal, piece.centre());
    const double extent = reach(half, cores.normal);
    window.clip(middle - extent, middle + extent, dot(cores.normal, step), cores.normal);
  }
  window.clip(piece.top - half.y, piece.bottom + half.y, step.y, {0, 1});
  window.clip(piece.left - half.x, piece.right + half.x, step.x, {1, 0});
  if (window.enter >= window.exit || window.enter >= 1 || window.exit <= 0) return std::nullopt;
  if (window.enter < 0) return impact_from_inside(nearest(cores, {}), step);
  const double gap = -window.enter * dot(window.normal, step) - reach(kBoxSkin, window.normal);
  return Impact{window.enter, window.normal, gap};
}

}  // namespace

Piece Piece::segment(Vec2 a, Vec2 b, Surface surface) {
  Piece piece{.bounds = Rect::spanning(a, b), .surface = surface};
  if (a.x != b.x && a.y != b.y) {
    const Vec2 rightwards = a.x < b.x ? b - a : a - b;
    const double size = length(rightwards);
    piece.normal = {rightwards.y / size, -rightwards.x / size};
  }
  return piece;
}

Separation separation(const Hull& hull, Vec2 feet, const Piece& piece) {
  return nearest(cores_of(hull, feet, piece), {});
}

std::optional<Impact> find_impact(const Hull& hull, Vec2 feet, Vec2 step, const Piece& piece) {
  const Cores cores = cores_of(hull, feet, piece);
  return cores.radius > 0 ? find_round_impact(cores, step) : find_box_impact(cores, step);
}

}  // namespace surefoot
