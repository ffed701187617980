#include "sim/level/level_world.hpp"

#include "sim/level/bodies.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {
namespace {

constexpr double kScale = Simulator::kPixelsPerMetre;
constexpr float kGravity = 980 / kScale;  // Only the bodies that a user adds feel it.

b2Body* create_body(b2World& world, b2BodyType type) {
  b2BodyDef definition;
  definition.type = type;
  definition.allowSleep = false;  // A slow body would fall asleep, and stop following.
  return world.CreateBody(&definition);
}

}  // namespace

LevelWorld::LevelWorld(const LevelGeometry& geometry, const Hull& hull)
    : world_({0, kGravity}),
      ground_(create_body(world_, b2_staticBody)),
      character_(create_body(world_, b2_kinematicBody)) {
  const auto add_to_ground = [&](const Piece& piece, bool is_sensor) {
    b2FixtureDef definition;
    definition.isSensor = is_sensor;
    attach(*ground_, piece, definition, kScale);
  };
  const auto add_sensor = [&](const Rect& bounds) { add_to_ground({.bounds = bounds}, true); };

  const Scenery& scenery = geometry.scenery();
  attach(*character_, hull, {}, {}, kScale);
  for (const Rect& ladder : scenery.ladders()) add_sensor(ladder);
  for (const Piece& piece : scenery.still()) add_to_ground(piece, piece.surface.ladder_top);
  for (const LevelGeometry::Platform& platform : geometry.platforms()) {
    b2Body* body = create_body(world_, b2_kinematicBody);
    for (const Piece& piece : platform.pieces) attach(*body, piece, {}, kScale);
    platforms_.push_back({&platform.route, body});
  }
  for (const Rect& goal : geometry.goals()) add_sensor(goal);
  for (const HazardArea& area : scenery.hazards()) add_sensor(area.bounds);
}

void LevelWorld::step(std::uint64_t tick, Vec2 feet, double dt) {
  const auto seconds = static_cast<float>(dt);
  drive(*character_, to_metres(feet, kScale), seconds);
  for (const Platform& platform : platforms_) {
    drive(*platform.body, to_metres(platform.route->offset_at(tick), kScale), seconds);
  }
  world_.Step(seconds, 8, 3);
}

void LevelWorld::place(std::uint64_t tick, Vec2 feet) {
  character_->SetTransform(to_metres(feet, kScale), 0);
  for (const Platform& platform : platforms_) {
    platform.body->SetTransform(to_metres(platform.route->offset_at(tick), kScale), 0);
  }
  // Only a step empties the broad phase's list of moved fixtures.
  world_.Step(0, 0, 0);
}

}  // namespace surefoot
