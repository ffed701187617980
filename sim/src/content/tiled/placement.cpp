#include "content/tiled/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/exact_math.hpp"

namespace surefoot::tiled {
namespace {

/// How far the sides of a polygon may fall inside the curve that it stands for, in pixels.
constexpr double kCurveTolerance = 0.25;
constexpr double kFewestSidesPerQuarter = 4;
constexpr double kMostSidesPerQuarter = 64;

int sides_per_quarter(double radius) {
  // A chord across the angle a lies at most radius * a * a / 8 inside its arc.
  const double sides = std::numbers::pi / 2 * std::sqrt(radius / (8 * kCurveTolerance));
  return static_cast<int>(
      std::clamp(std::ceil(sides), kFewestSidesPerQuarter, kMostSidesPerQuarter));
}

Shape rounded_box(Vec2 size, Vec2 radii) {
  if (size.x <= 0 || size.y <= 0) return rectangle(size);
  const Vec2 far = size - radii;
  const int sides = sides_per_quarter(std::max(radii.x, radii.y));
  Shape shape;
  double start = 0;
  for (const Vec2 centre : {far, Vec2{radii.x, far.y}, radii, Vec2{far.x, radii.y}}) {
    for (int side = 0; side <= sides; ++side) {
      const Vec2 direction = direction_of(start + 90.0 * side / sides);
      shape.points.push_back(centre + Vec2{direction.x * radii.x, direction.y * radii.y});
    }
    start += 90;
  }
  shape.points.erase(std::unique(shape.points.begin(), shape.points.end()), shape.points.end());
  if (shape.points.size() > 1 && shape.points.back() == shape.points.front()) {
    shape.points.pop_back();
  }
  return shape;
}

Vec2 transposed(Vec2 v) { return {v.y, v.x}; }

/// The largest size with the proportions of `picture` that fits in `room`.
Vec2 fitted(Vec2 picture, Vec2 room) {
  if (room.x * picture.y < room.y * picture.x) return {room.x, picture.y * room.x / picture.x};
  return {picture.x * room.y / picture.y, room.y};
}

}  // namespace

Tile drawn_tile(const TileRef& tile, std::uint32_t gid, Vec2 bottom_left, Vec2 size) {
  const Vec2 picture = tile.source->size;
  const Vec2 stretched = tile.tileset->keeps_aspect ? fitted(picture, size) : size;
  const auto scaled = [&](Vec2 v) {
    if (stretched == picture) return v;
    return Vec2{v.x * stretched.x / picture.x, v.y * stretched.y / picture.y};
  };
  const auto turned = [&](Vec2 v) { return (gid & kFlipDiagonally) != 0 ? transposed(v) : v; };

  const Vec2 room = turned(size);
  const Vec2 extent = turned(stretched);
  // Tiled scales a tileset's offset, but doesn't flip it.
  const Vec2 corner =
      bottom_left - Vec2{0, room.y} + (room - extent) * 0.5 + scaled(tile.tileset->offset);

  Tile drawn{tile.source->labels, Rect::spanning(corner, corner + extent), tile.source->shapes};
  for (TileShape& part : drawn.shapes) {
    for (Vec2& point : part.shape.points) {
      point = turned(scaled(point));
      if ((gid & kFlipHorizontally) != 0) point.x = extent.x - point.x;
      if ((gid & kFlipVertically) != 0) point.y = extent.y - point.y;
      point += corner;
    }
  }
  return drawn;
}

Shape placed(Shape shape, double degrees, Vec2 position) {
  const Vec2 turn = direction_of(degrees);
  for (Vec2& point : shape.points) {
    point =
        position + Vec2{point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
  }
  return shape;
}

Shape rectangle(Vec2 size) {
  if (size == Vec2{}) return {.points = {Vec2{}}, .closed = false};
  return Shape::of(Rect::spanning({}, size));
}

Shape ellipse(Vec2 size) { return rounded_box(size, size * 0.5); }

Shape capsule(Vec2 size) {
  const double radius = std::min(size.x, size.y) / 2;
  return rounded_box(size, {radius, radius});
}

}  // namespace surefoot::tiled
