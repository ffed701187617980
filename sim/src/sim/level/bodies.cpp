#include "sim/level/bodies.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

namespace surefoot {

void attach(b2Body& body, const Piece& piece, b2FixtureDef definition, double pixels_per_metre) {
  const Rect& r = piece.bounds;
  const auto metres = [&](double x, double y) { return to_metres({x, y}, pixels_per_metre); };
  b2CircleShape circle;
  b2EdgeShape edge;
  b2PolygonShape box;
  if (piece.radius > 0) {
    circle.m_p = to_metres(r.centre(), pixels_per_metre);
    circle.m_radius = static_cast<float>(piece.radius / pixels_per_metre);
    definition.shape = &circle;
  } else if (piece.slanted() || r.width() == 0 || r.height() == 0) {
    const bool falls = piece.normal.x > 0;
    edge.SetTwoSided(metres(r.left, falls ? r.top : r.bottom),
                     metres(r.right, falls ? r.bottom : r.top));
    definition.shape = &edge;
  } else {
    const b2Vec2 half = metres(r.width() / 2, r.height() / 2);
    box.SetAsBox(half.x, half.y, to_metres(r.centre(), pixels_per_metre), 0);
    definition.shape = &box;
  }
  body.CreateFixture(&definition);
}

void attach(b2Body& body, const Hull& hull, Vec2 feet, const b2FixtureDef& definition,
            double pixels_per_metre) {
  const Rect all = hull.bounds(feet);
  const double r = hull.radius;
  const bool upright = all.height() >= all.width();
  const Rect middle = upright ? Rect{all.left, all.top + r, all.right, all.bottom - r}
                              : Rect{all.left + r, all.top, all.right - r, all.bottom};
  attach(body, Piece{.bounds = middle}, definition, pixels_per_metre);
  if (r == 0) return;
  for (const Rect& end : {Rect::sized(all.left, all.top, 2 * r, 2 * r),
                          Rect::sized(all.right - 2 * r, all.bottom - 2 * r, 2 * r, 2 * r)}) {
    attach(body, Piece{.bounds = end, .radius = r}, definition, pixels_per_metre);
  }
}

void drive(b2Body& body, b2Vec2 target, float dt) {
  // `Step` caps a move, so a longer one starts nearer.
  constexpr float kLongest = 0.95F * b2_maxTranslation;
  b2Vec2 move = target - body.GetPosition();
  if (move.LengthSquared() > kLongest * kLongest) {
    move *= kLongest / move.Length();
    body.SetTransform(target - move, 0);
  }
  body.SetLinearVelocity((1 / dt) * move);
}

}  // namespace surefoot
