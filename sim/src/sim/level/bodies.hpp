#pragma once

// Between pixels in doubles and Box2D's metres in floats.

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include "sim/collision/piece.hpp"

namespace surefoot {

/// Gives `body` a fixture like `definition` in the shape of `piece`. No size trips Box2D's asserts.
void attach(b2Body& body, const Piece& piece, b2FixtureDef definition, double pixels_per_metre);

/// Gives `body` the fixtures of the hull that stands at `feet`.
void attach(b2Body& body, const Hull& hull, Vec2 feet, const b2FixtureDef& definition,
            double pixels_per_metre);

/// Sets the velocity with which the next `Step` of `dt` takes a kinematic body to `target`.
void drive(b2Body& body, b2Vec2 target, float dt);

[[nodiscard]] inline b2Vec2 to_metres(Vec2 point, double pixels_per_metre) {
  return {static_cast<float>(point.x / pixels_per_metre),
          static_cast<float>(point.y / pixels_per_metre)};
}

}  // namespace surefoot
