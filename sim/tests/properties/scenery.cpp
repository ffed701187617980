#include "properties/scenery.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace surefoot::testing {
namespace {

using Shapes = std::vector<Shape>;

constexpr double kPi = std::numbers::pi;

Vec2 towards(double angle) { return {std::cos(angle), std::sin(angle)}; }

double snapped(double value, double grid) {
  return grid == 0 ? value : std::round(value / grid) * grid;
}

Vec2 snapped(Vec2 point, double grid) { return {snapped(point.x, grid), snapped(point.y, grid)}; }

double any_size(const Site& site, Dice& dice) {
  return std::max(snapped(site.unit * dice.magnitude(0.1, 5), site.grid), site.grid);
}

// Often on the floor, where the body spends its time.
Vec2 any_place(const Site& site, Dice& dice) {
  const Rect& room = site.room;
  const double x = dice.between(room.left, room.right);
  return snapped({x, dice.one_in(3) ? room.bottom : dice.between(room.top, room.bottom)},
                 site.grid);
}

// The next functions make shapes around the origin.

Shapes block(const Site& site, Dice& dice) {
  return {Shape::of({0, -any_size(site, dice), any_size(site, dice), 0})};
}

Shapes ramp(const Site& site, Dice& dice) {
  const double run = any_size(site, dice);
  const double degrees = dice.one_in(2) ? dice.between(1, 88) : dice.among({45, 50, 50.001, 60});
  const double side = dice.sign();
  return {{{{0, 0}, {side * run, 0}, {side * run, -run * std::tan(degrees * kPi / 180)}}}};
}

// Convex if all its corners are on one ellipse, otherwise a star.
Shapes blob(const Site& site, Dice& dice) {
  const std::size_t corners = 3 + dice.below(dice.one_in(6) ? 60 : 7);
  const Vec2 radii{any_size(site, dice) + 2 * site.grid, any_size(site, dice) + 2 * site.grid};
  const double least = dice.among({1, 0.6, 0.2});
  const double first = dice.between(0, 2 * kPi);
  Shape shape;
  for (std::size_t i = 0; i < corners; ++i) {
    const double turn =
        (static_cast<double>(i) + dice.between(0, 0.4)) / static_cast<double>(corners);
    const Vec2 spoke = towards(first + 2 * kPi * turn) * dice.between(least, 1);
    shape.points.push_back(
        snapped({spoke.x * radii.x, spoke.y * radii.y}, corners < 7 ? site.grid : 0));
  }
  return {shape};
}

Shapes sliver(const Site& site, Dice& dice) {
  const double angle = dice.one_in(2)
                           ? dice.between(0, 2 * kPi)
                           : dice.among({0, kPi / 2}) + dice.sign() * dice.magnitude(1e-7, 0.1);
  const Vec2 tip = towards(angle) * (2 * any_size(site, dice));
  return {{{-tip, tip, tip + towards(angle + kPi / 2) * dice.magnitude(1e-3, 1)}}};
}

Shapes terrain(const Site& site, Dice& dice) {
  const double roughness = dice.among({0.05, 0.5, 2});
  Shape line{{{0, 0}}, false};
  for (std::size_t edges = 1 + dice.below(10); edges > 0; --edges) {
    const double run = any_size(site, dice) / 2;
    const double fall = dice.one_in(4) ? 0 : run * dice.between(-roughness, roughness);
    line.points.push_back(line.points.back() + Vec2{run, snapped(fall, site.grid)});
  }
  return {line};
}

// A V, mostly upright, that narrows to a point or to about the width of the body.
Shapes crease(const Site& site, Dice& dice) {
  const double axis = dice.one_in(3) ? dice.between(0, 2 * kPi) : dice.among({-1, -1, 1}) * kPi / 2;
  const double half_angle = dice.magnitude(0.01, 1.2);
  const double other = dice.one_in(2) ? half_angle : dice.magnitude(0.01, 1.2);
  const double size = site.unit + any_size(site, dice);
  const Vec2 a = towards(axis - half_angle) * size;
  const Vec2 b = towards(axis + other) * size;
  if (dice.one_in(2)) return {{{a, {0, 0}, b}, false}};
  const Vec2 gap{site.figure.width * dice.among({0.5, 0.9, 1}), 0};
  return {{{{0, 0}, a}, false}, {{gap, gap + b}, false}};
}

// Squares and half squares. A size like 10.1 leaves seams that rounding opens or overlaps.
Shapes tiles(const Site& site, Dice& dice) {
  const double size = std::ceil(site.unit * dice.among({0.25, 0.5, 1})) + dice.among({0, 0, 0.1});
  const std::size_t columns = 2 + dice.below(7);
  Shapes shapes;
  for (std::size_t cell = columns * (1 + dice.below(3)); cell-- > 0;) {
    if (dice.one_in(4)) continue;
    const std::size_t row = cell / columns + 1;
    Shape tile = Shape::of(Rect::sized(static_cast<double>(cell % columns) * size,
                                       -static_cast<double>(row) * size, size, size));
    if (dice.one_in(4)) tile.points.erase(tile.points.begin() + static_cast<int>(dice.below(4)));
    shapes.push_back(tile);
  }
  return shapes;
}

Shapes stairs(const Site& site, Dice& dice) {
  const Vec2 tread{dice.sign() * any_size(site, dice) / 2, -dice.among({0.01, 1, 3, 4, 4.5, 8})};
  Shapes shapes;
  Vec2 corner;
  for (std::size_t steps = 1 + dice.below(6); steps > 0; --steps) {
    shapes.push_back(Shape::of(Rect::spanning({corner.x, 0}, corner + tread)));
    corner += tread;
  }
  return shapes;
}

// A shaft or a tunnel that the body only just fits, or only just doesn't.
Shapes squeeze(const Site& site, Dice& dice) {
  const double slack = dice.among({0, 0, 5e-5, -5e-5, -3e-4, 0.01, -0.01, -0.1, 1});
  const double size = any_size(site, dice);
  if (dice.one_in(2))
    return {Shape::of({0, -site.figure.height - slack - size, size, -site.figure.height - slack})};
  return {Shape::of({-size, -size, 0, 0}),
          Shape::of(Rect::sized(site.figure.width + slack, -size, size, size))};
}

void set_in_motion(Solid& solid, const Site& site, Dice& dice) {
  solid.path = {{0, 0}};
  for (std::size_t legs = 1 + dice.below(3); legs > 0; --legs) {
    const Vec2 leg{dice.sign() * any_size(site, dice), dice.sign() * any_size(site, dice)};
    const std::array ways{leg, Vec2{leg.x, 0}, Vec2{0, leg.y}};
    solid.path.push_back(solid.path.back() + ways[dice.below(ways.size())] * 2);
  }
  solid.speed = std::ceil(site.unit * dice.magnitude(0.2, dice.one_in(5) ? 300 : 10));
}

bool within_limits(const Shape& shape) {
  return contains(padded({}, kMaxCoordinate), bounds_of(shape));
}

}  // namespace

Site any_site(const Figure& figure, Dice& dice) {
  const double unit = std::max(figure.width, figure.height) * dice.among({0.5, 1, 1, 2});
  const double grid = unit < 16 ? dice.among({0, 0.25}) : dice.among({0, 1, 8});
  const Vec2 size{figure.width + 16 + unit * dice.between(2, 12),
                  figure.height + 16 + unit * dice.between(1, 8)};
  const double far = kMaxCoordinate - 30 * unit - 100;
  const Vec2 corner =
      dice.one_in(3) ? Vec2{dice.sign() * far, dice.sign() * far} : size * -dice.between(0, 1);
  return {Rect::spanning(snapped(corner, grid), snapped(corner + size, grid)), figure, unit, grid,
          dice.one_in(4) ? 2U : 10U};
}

Level empty_room(const Site& site, Dice& dice) {
  const Rect& room = site.room;
  const Figure& figure = site.figure;
  Level level{Vec2{
      snapped(dice.between(room.left + figure.width / 2 + 4, room.right - figure.width / 2 - 4),
              site.grid),
      dice.one_in(4) ? room.bottom : dice.between(room.top + figure.height, room.bottom)}};
  if (dice.one_in(2)) {
    Shape outline = Shape::of(room);
    outline.points.push_back(outline.points.front());
    outline.closed = false;
    level.solids.push_back({outline});
    return level;
  }
  const Rect outer = padded(room, dice.among({0.01, 1, 16}));
  level.solids = {{Shape::of({outer.left, room.bottom, outer.right, outer.bottom})},
                  {Shape::of({outer.left, outer.top, outer.right, room.top})},
                  {Shape::of({outer.left, room.top, room.left, room.bottom})},
                  {Shape::of({room.right, room.top, outer.right, room.bottom})}};
  return level;
}

void add_feature(Level& level, const Site& site, Dice dice) {
  const Vec2 place = any_place(site, dice);
  if (dice.one_in(10)) {
    const Rect zone = Rect{0, -2 * any_size(site, dice), any_size(site, dice), 0} + place;
    if (dice.one_in(4)) {
      level.hazards.push_back({Shape::of(zone), 1, dice.one_in(2)});
    } else {
      level.ladders.push_back(zone);
    }
    return;
  }
  constexpr std::array kKinds{block, ramp, blob, sliver, terrain, crease, tiles, stairs, squeeze};
  Solid solid{.one_way = dice.one_in(6), .ice = dice.one_in(8)};
  if (dice.one_in(site.things_per_platform)) set_in_motion(solid, site, dice);
  for (const Shape& shape : kKinds[dice.below(kKinds.size())](site, dice)) {
    solid.shape = shape;
    for (Vec2& point : solid.shape.points) point += place;
    if (dice.one_in(2)) std::reverse(solid.shape.points.begin(), solid.shape.points.end());
    if (within_limits(solid.shape)) level.solids.push_back(solid);
  }
}

}  // namespace surefoot::testing
