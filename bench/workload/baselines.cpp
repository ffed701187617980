#include "workload/baselines.hpp"

#include <box2d/b2_distance.h>

#include <algorithm>

#include "surefoot/sim/level.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot::workload {
namespace {

/// The cosine of 50 degrees, the steepest floor.
constexpr float kFloorNormal = 0.64F;
/// The gap kept after a hit, because `b2ShapeCast` misses a shape that it starts in.
constexpr float kSkin = b2_linearSlop;
constexpr int kMaxSlides = 4;

float metres(double pixels) { return static_cast<float>(pixels / Simulator::kPixelsPerMetre); }
b2Vec2 metres(Vec2 point) { return {metres(point.x), metres(point.y)}; }

float tick_seconds(const Params& params) {
  return 1 / static_cast<float>(tick_rate(Simulator::info(), params));
}

b2Transform at(b2Vec2 position) {
  b2Transform transform;
  transform.SetIdentity();
  transform.p = position;
  return transform;
}

b2Vec2 slide(b2Vec2 motion, b2Vec2 normal) {
  return motion - std::min(b2Dot(motion, normal), 0.0F) * normal;
}

/// `b2ShapeCast` gives no normal for shapes that touch from the start.
b2Vec2 normal_at_touch(const b2ShapeCastInput& cast) {
  const b2DistanceInput input{cast.proxyA, cast.proxyB, cast.transformA, cast.transformB, false};
  b2SimplexCache cache{};
  b2DistanceOutput output;
  b2Distance(&output, &cache, &input);
  b2Vec2 normal = output.pointB - output.pointA;
  normal.Normalize();
  return normal;
}

}  // namespace

BaselineController::BaselineController(const Params& params)
    : seconds_(tick_seconds(params)),
      max_speed_(metres(params.at("run.max_speed"))),
      acceleration_(metres(params.at("run.acceleration"))),
      friction_(metres(params.at("run.friction"))),
      turn_boost_(static_cast<float>(params.at("run.turn_boost"))),
      air_acceleration_(metres(params.at("air.acceleration"))),
      air_friction_(metres(params.at("air.friction"))),
      jump_speed_(metres(params.at("jump.speed"))),
      jump_cut_(static_cast<float>(params.at("jump.cut"))),
      gravity_(metres(params.at("gravity.acceleration"))),
      fall_multiplier_(static_cast<float>(params.at("gravity.fall_multiplier"))),
      max_fall_speed_(metres(params.at("gravity.max_fall_speed"))),
      coyote_ticks_(static_cast<int>(params.at("jump.coyote_ticks"))),
      buffer_ticks_(static_cast<int>(params.at("jump.buffer_ticks"))) {}

b2Vec2 BaselineController::steer(b2Vec2 velocity, Input input, bool on_floor) {
  const float tilt =
      (input.held(Simulator::kRight) ? 1.0F : 0.0F) - (input.held(Simulator::kLeft) ? 1.0F : 0.0F);
  float rate = on_floor ? friction_ : air_friction_;
  if (tilt != 0) rate = on_floor ? acceleration_ : air_acceleration_;
  if (tilt * velocity.x < 0) rate *= turn_boost_;
  velocity.x += std::clamp(tilt * max_speed_ - velocity.x, -rate * seconds_, rate * seconds_);

  const float gravity = velocity.y > 0 ? gravity_ * fall_multiplier_ : gravity_;
  velocity.y = std::min(velocity.y + gravity * seconds_, max_fall_speed_);

  const bool jump = input.held(Simulator::kJump);
  coyote_left_ = on_floor ? coyote_ticks_ + 1 : std::max(coyote_left_ - 1, 0);
  buffer_left_ = jump && !jump_held_ ? buffer_ticks_ + 1 : std::max(buffer_left_ - 1, 0);
  if (coyote_left_ > 0 && buffer_left_ > 0) {
    velocity.y = -jump_speed_;
    coyote_left_ = buffer_left_ = 0;
  }
  if (jump_held_ && !jump && velocity.y < 0) velocity.y *= jump_cut_;
  jump_held_ = jump;
  return velocity;
}

BaselineWorld::BaselineWorld(const Setup& setup, b2BodyType character_type)
    : seconds(tick_seconds(setup.params)) {
  const Level level = decode_level(setup.level);
  b2BodyDef body;
  b2Body* ground = world.CreateBody(&body);
  b2PolygonShape polygon;
  for (const Solid& solid : level.solids) {
    std::vector<b2Vec2> points;
    for (const Vec2 point : solid.shape.points) points.push_back(metres(point));
    polygon.Set(points.data(), static_cast<int>(points.size()));
    ground->CreateFixture(&polygon, 0);
  }

  body.type = character_type;
  body.fixedRotation = true;
  // A little above the floor, so that it starts clear of Box2D's polygon skin.
  body.position = metres(level.spawn.value() - Vec2{0, 1});
  character = world.CreateBody(&body);
  const float half_height = metres(setup.params.at("body.height") / 2);
  polygon.SetAsBox(metres(setup.params.at("body.width") / 2), half_height, {0, -half_height}, 0);
  character->CreateFixture(&polygon, 1)->SetFriction(0);
}

Vec2 BaselineWorld::feet() const {
  const b2Vec2 position = character->GetPosition();
  return Vec2{position.x, position.y} * Simulator::kPixelsPerMetre;
}

DynamicBaseline::DynamicBaseline(const Setup& setup)
    : scene_(setup, b2_dynamicBody), controller_(setup.params) {}

void DynamicBaseline::step(Input input) {
  b2Body& body = *scene_.character;
  body.SetLinearVelocity(controller_.steer(body.GetLinearVelocity(), input, on_floor()));
  scene_.step();
}

bool DynamicBaseline::on_floor() const {
  for (b2ContactEdge* edge = scene_.character->GetContactList(); edge != nullptr;
       edge = edge->next) {
    if (!edge->contact->IsTouching()) continue;
    b2WorldManifold manifold;
    edge->contact->GetWorldManifold(&manifold);
    // The normal points from fixture A to fixture B.
    const bool from_character = edge->contact->GetFixtureA()->GetBody() == scene_.character;
    if ((from_character ? manifold.normal.y : -manifold.normal.y) > kFloorNormal) return true;
  }
  return false;
}

KinematicBaseline::KinematicBaseline(const Setup& setup)
    : scene_(setup, b2_kinematicBody),
      controller_(setup.params),
      shape_(scene_.character->GetFixtureList()->GetShape()) {
  shape_->ComputeAABB(&local_box_, at(b2Vec2_zero), 0);
}

void KinematicBaseline::step(Input input) {
  velocity_ = controller_.steer(velocity_, input, on_floor_);
  b2Vec2 position = scene_.character->GetPosition();
  b2Vec2 move = scene_.seconds * velocity_;

  // A slide may turn the move any way, but never lengthens it.
  const float reach = move.Length() + kMaxSlides * kSkin;
  nearby_.clear();
  scene_.world.QueryAABB(this, {local_box_.lowerBound + position - b2Vec2(reach, reach),
                                local_box_.upperBound + position + b2Vec2(reach, reach)});

  on_floor_ = false;
  for (int i = 0; i < kMaxSlides && move.LengthSquared() > b2_epsilon; ++i) {
    const Hit hit = cast(position, move);
    position += hit.fraction * move + kSkin * hit.normal;
    move = slide((1 - hit.fraction) * move, hit.normal);
    if (-hit.normal.y > kFloorNormal) {
      on_floor_ = true;
      velocity_.y = std::min(velocity_.y, 0.0F);
    } else {
      velocity_ = slide(velocity_, hit.normal);
    }
  }
  scene_.character->SetTransform(position, 0);
  scene_.step();
}

bool KinematicBaseline::ReportFixture(b2Fixture* fixture) {
  if (fixture->GetBody() != scene_.character) nearby_.push_back(fixture);
  return true;
}

b2AABB KinematicBaseline::swept_box(b2Vec2 position, b2Vec2 move) const {
  return {local_box_.lowerBound + b2Min(position, position + move),
          local_box_.upperBound + b2Max(position, position + move)};
}

KinematicBaseline::Hit KinematicBaseline::cast(b2Vec2 position, b2Vec2 move) const {
  const b2AABB swept = swept_box(position, move);
  b2ShapeCastInput input;
  input.proxyB.Set(shape_, 0);
  input.transformA = at(b2Vec2_zero);
  input.transformB = at(position);
  input.translationB = move;
  Hit first;
  for (const b2Fixture* fixture : nearby_) {
    if (!b2TestOverlap(swept, fixture->GetAABB(0))) continue;
    input.proxyA.Set(fixture->GetShape(), 0);
    b2ShapeCastOutput output;
    if (!b2ShapeCast(&output, &input) || output.lambda >= first.fraction) continue;
    const b2Vec2 normal = output.normal == b2Vec2_zero ? normal_at_touch(input) : output.normal;
    if (b2Dot(normal, move) < 0) first = {output.lambda, normal};
  }
  return first;
}

}  // namespace surefoot::workload
