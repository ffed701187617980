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

// Differences are taken first, so that little is lost far from the origin.
Rect seen_from_centre(const Hull& hull, Vec2 feet, const Rect& box) {
  const double lift = hull.height / 2;
  return {box.left - feet.x, box.top - feet.y + lift, box.right - feet.x,
          box.bottom - feet.y + lift};
}

// A piece and a hull with their round parts taken off, seen from the hull's centre.
struct Cores {
  Rect piece;
  Vec2 normal;
  Vec2 half;
  double radius;
};

Cores cores_of(const Hull& hull, Vec2 feet, const Piece& piece) {
  return {padded(seen_from_centre(hull, feet, piece.bounds), -piece.radius),
          piece.normal,
          {hull.half_width - hull.radius, hull.height / 2 - hull.radius},
          hull.radius + piece.radius};
}

// The separating-axis test.
[[gnu::noinline]] Separation widest_gap(Rect piece, Vec2 normal, Vec2 half) {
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

// Whether the widest gap is more than rounding.
bool are_apart(const Rect& piece, Vec2 normal, Vec2 half) {
  const double across = std::abs(dot(normal, piece.centre())) - reach(half, normal);
  return across > kSkin / 1000 ||
         gap_between(piece, {-half.x, -half.y, half.x, half.y}) > kSkin / 1000;
}

// From the nearest point of a rectangle to that of the box around the origin.
Vec2 way_from(const Rect& rect, Vec2 half) {
  const auto along = [](double low, double high, double extent) {
    const double past = -extent - high;
    const double short_of = low - extent;
    return past > 0 ? past : short_of > 0 ? -short_of : 0;
  };
  return {along(rect.left, rect.right, half.x), along(rect.top, rect.bottom, half.y)};
}

// Off a flat side, the root would be exact.
double size_of(Vec2 away) {
  return away.x == 0 || away.y == 0 ? std::abs(away.x + away.y) : length(away);
}

Separation separation_along(Vec2 away, double distance) {
  if (away.x == 0) return {distance, {0, std::copysign(1.0, away.y)}};
  if (away.y == 0) return {distance, {std::copysign(1.0, away.x), 0}};
  return {distance, {away.x / distance, away.y / distance}, true};
}

// The rectangle must not overlap the box around the origin.
Separation nearest_to_rect(const Rect& rect, Vec2 half) {
  const Vec2 away = way_from(rect, half);
  return separation_along(away, size_of(away));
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
  const Vec2 from_left = way_from(path_between(left, left), half);
  const Vec2 from_right = way_from(path_between(right, right), half);
  const double to_left = size_of(from_left);
  const double to_right = size_of(from_right);
  return to_left <= to_right ? separation_along(from_left, to_left)
                             : separation_along(from_right, to_right);
}

Separation nearest(const Cores& cores, Vec2 offset) {
  const Rect piece = cores.piece + -offset;
  const bool slanted = cores.normal.y != 0;
  Separation found;
  if (cores.radius > 0 && are_apart(piece, cores.normal, cores.half)) [[likely]] {
    found = slanted ? nearest_to_segment(piece, cores.normal, cores.half)
                    : nearest_to_rect(piece, cores.half);
  } else {
    found = widest_gap(piece, cores.normal, cores.half);
  }
  found.distance -= cores.radius;
  return found;
}

Impact impact_from_inside(const Separation& way_out, Vec2 step) {
  if (!presses_into(step, way_out.normal)) return {};
  return Impact{0, way_out.normal, way_out.distance, way_out.rounded};
}

// Distance to a convex shape is convex along a line, so Newton's method never steps past contact.
[[gnu::noinline, gnu::flatten]] Impact find_round_impact(const Hull& hull, Vec2 feet, Vec2 step,
                                                         const Piece& piece) {
  constexpr int kMaxSteps = 40;
  constexpr double kConverged = 1e-11;
  const Cores cores = cores_of(hull, feet, piece);
  double time = 0;
  Vec2 offset{};
  for (int i = 0;; ++i) {
    const Separation near = nearest(cores, offset);
    if (i == 0 && near.distance < -kSkin) return impact_from_inside(near, step);
    const double closing = -dot(near.normal, step);
    const double room = near.distance + kSkin;
    if (closing <= 0 || room >= (1 - time) * closing) return {};
    if (room < kConverged || i == kMaxSteps) {
      return Impact{time, near.normal, near.distance + time * closing, near.rounded};
    }
    time += room / closing;
    offset = step * time;
  }
}

// The times at which a point that starts at 0 is between two parallel lines.
struct Window {
  double enter = -std::numeric_limits<double>::infinity();
  double exit = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool misses_the_step() const { return enter >= 1 || exit <= 0; }
};

Window window_between(double low, double high, double speed) {
  if (speed == 0) return low < 0 && high > 0 ? Window{} : Window{.exit = -1};
  const double a = low / speed;
  const double b = high / speed;
  return {lesser(a, b), greater(a, b)};
}

[[gnu::noinline]] Impact find_impact_inside(const Hull& hull, Vec2 feet, Vec2 step,
                                            const Piece& piece) {
  return impact_from_inside(separation(hull, feet, piece), step);
}

Impact find_box_impact(const Hull& hull, Vec2 feet, Vec2 step, const Piece& piece) {
  const Rect box = seen_from_centre(hull, feet, piece.bounds);
  const Vec2 half = Vec2{hull.half_width, hull.height / 2} - kBoxSkin;
  Window slant;
  double closing = 0;
  if (piece.slanted()) {
    const double middle = dot(piece.normal, box.centre());
    const double extent = reach(half, piece.normal);
    closing = dot(piece.normal, step);
    slant = window_between(middle - extent, middle + extent, closing);
    if (slant.misses_the_step()) return {};
  }
  const Window y = window_between(box.top - half.y, box.bottom + half.y, step.y);
  const Window x = window_between(box.left - half.x, box.right + half.x, step.x);
  const Window all{greater(greater(slant.enter, y.enter), x.enter),
                   lesser(lesser(slant.exit, y.exit), x.exit)};
  if (all.enter >= all.exit || all.misses_the_step()) return {};
  if (all.enter < 0) return find_impact_inside(hull, feet, step, piece);

  const auto facing = [](Vec2 axis, double speed) { return axis * std::copysign(1.0, -speed); };
  const Vec2 normal = all.enter == slant.enter ? facing(piece.normal, closing)
                      : all.enter == y.enter   ? facing({0, 1}, step.y)
                                               : facing({1, 0}, step.x);
  return Impact{all.enter, normal, -all.enter * dot(normal, step) - reach(kBoxSkin, normal)};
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

Impact find_impact(const Hull& hull, Vec2 feet, Vec2 step, const Piece& piece) {
  return hull.radius + piece.radius > 0 ? find_round_impact(hull, feet, step, piece)
                                        : find_box_impact(hull, feet, step, piece);
}

}  // namespace surefoot
