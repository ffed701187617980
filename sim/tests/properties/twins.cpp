#include "properties/twins.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::testing {
namespace {

using Shapes = std::vector<Shape>;

void mirror(std::vector<Vec2>& points) {
  for (Vec2& point : points) point.x = -point.x;
}

Vec2 on_fine_grid(Vec2 point) {
  return Vec2{std::round(point.x * 0x1p24), std::round(point.y * 0x1p24)} * 0x1p-24;
}

Vec2 part_way(Vec2 a, Vec2 b, Dice& dice) {
  return a + (b - a) * (static_cast<double>(1 + dice.below(15)) / 16);
}

Shapes quarters(const Rect& rect, Dice& dice) {
  const Vec2 middle = part_way({rect.left, rect.top}, {rect.right, rect.bottom}, dice);
  Shapes pieces;
  for (const Vec2 corner : Shape::of(rect).points) {
    pieces.push_back(Shape::of(Rect::spanning(corner, middle)));
  }
  return pieces;
}

Shapes half_edges(const Shape& shape, Dice& dice) {
  const std::vector<Vec2>& points = shape.points;
  Shapes pieces;
  for (std::size_t i = shape.closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 a = points[(i + points.size() - 1) % points.size()];
    if (a == points[i]) continue;
    const Vec2 cut = part_way(a, points[i], dice);
    pieces.push_back({{a, cut}, false});
    pieces.push_back({{cut, points[i]}, false});
  }
  return pieces;
}

// Triangles around the middle; or the whole polygon, if some edge can't be seen from there.
Shapes slices(const Shape& polygon, Dice& dice) {
  Vec2 sum;
  for (const Vec2 point : polygon.points) sum += point;
  const Vec2 middle = sum * (1 / static_cast<double>(polygon.points.size()));
  Shapes pieces = half_edges(polygon, dice);
  std::size_t clockwise = 0;
  for (Shape& piece : pieces) {
    clockwise += cross(piece.points[0] - middle, piece.points[1] - middle) > 0 ? 1 : 0;
    piece.points.push_back(middle);
    piece.closed = true;
  }
  return clockwise == 0 || clockwise == pieces.size() ? pieces : Shapes{polygon};
}

Shapes cut(const Shape& shape, Dice& dice) {
  if (!shape.closed) return half_edges(shape, dice);
  const Rect bounds = bounds_of(shape);
  const Shape box = Shape::of(bounds);
  const bool is_rect = std::ranges::is_permutation(shape.points, box.points);
  return is_rect && dice.one_in(2) ? quarters(bounds, dice) : slices(shape, dice);
}

}  // namespace

Level mirrored(Level level) {
  level.spawn->x = -level.spawn->x;
  for (Solid& solid : level.solids) {
    mirror(solid.shape.points);
    mirror(solid.path);
  }
  for (Hazard& hazard : level.hazards) mirror(hazard.shape.points);
  for (Rect& r : level.ladders) r = {-r.right, r.top, -r.left, r.bottom};
  return level;
}

State mirrored(State state) {
  Body& body = state.body;
  for (double* x : {&body.position.x, &body.velocity.x, &body.inherited_vx, &state.damping.x}) {
    *x = -*x;
  }
  const auto turn = [](std::int8_t& side) { side = static_cast<std::int8_t>(-side); };
  turn(body.wall_side);
  turn(state.facing);
  for (Wave& wave : state.waves) {
    wave.position.x = -wave.position.x;
    turn(wave.direction);
  }
  state.buttons = mirrored(Input{state.buttons}).buttons;
  return state;
}

Input mirrored(Input input) {
  const bool left = input.held(Simulator::kLeft);
  input.set_button(Simulator::kLeft, input.held(Simulator::kRight));
  input.set_button(Simulator::kRight, left);
  input.set_axis(Simulator::kX, -input.axis(Simulator::kX));
  return input;
}

Level made_still(Level level) {
  std::erase_if(level.solids, [](const Solid& solid) { return !solid.path.empty(); });
  for (Solid& solid : level.solids) {
    for (Vec2& point : solid.shape.points) point = on_fine_grid(point);
  }
  return level;
}

Level cut_up(Level level, Dice dice) {
  for (Solid solid : std::exchange(level.solids, {})) {
    for (Shape& piece : solid.one_way ? Shapes{solid.shape} : cut(solid.shape, dice)) {
      solid.shape = std::move(piece);
      level.solids.push_back(solid);
    }
  }
  return level;
}

}  // namespace surefoot::testing
