#include "sim/mover/fixtures.hpp"

#include <box2d/b2_chain_shape.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "sim/level/shape.hpp"
#include "sim/mover/blocking.hpp"

namespace surefoot {
namespace {

// Box2D keeps bodies this many metres apart. Any nearer, and a character would slowly press a
// crate into the ground or the wall behind it.
constexpr float kContactGap = 2 * b2_polygonRadius;

// Floats in metres put the tops of neighbouring tiles a hair apart, which would snag. Rounding to
// this fraction of a pixel lines them up again.
double on_grid(double pixels) {
  constexpr double kRounder = 0x1.8p44;  // Its last bit is 1/256.
  return pixels + kRounder - kRounder;
}

Vec2 on_grid(Vec2 point) { return {on_grid(point.x), on_grid(point.y)}; }

// Movers find each other through their bodies, whose user data is the user's. Box2D ignores the
// gravity scale and the dampings of a kinematic body, so those hold a mark and a destination.
constexpr float kMoverMark = -0x1.5f007p-20F;

bool is_mover(const b2Body& body) {
  return body.GetType() == b2_kinematicBody && body.GetGravityScale() == kMoverMark;
}

b2Vec2 destination(const b2Body& mover) {
  return {mover.GetLinearDamping(), mover.GetAngularDamping()};
}

// Walks the broad phase itself, since `QueryAABB` doesn't say which edge of a chain it found.
template <class Report>
struct ProxyVisitor {
  const b2BroadPhase& broad_phase;
  Report report;

  bool QueryCallback(std::int32_t id) {
    report(*static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(id)));
    return true;
  }
};

}  // namespace

Fixtures::Fixtures(b2Body& self, const MoverDef& definition, double min_floor_up)
    : self_(self),
      filtered_(self.GetFixtureList()),
      material_(definition.material),
      scale_(Vec2{1, definition.y_up ? -1.0 : 1.0} * definition.pixels_per_metre),
      hull_(Hull::of(definition.shape, definition.width, definition.height)),
      min_floor_up_(min_floor_up) {}

void Fixtures::begin(Vec2 feet, float dt) {
  feet_ = feet;
  dt_ = dt;
  platforms_.clear();
  carried_.reset();
  met_mover_ = false;
}

bool Fixtures::let_movers_block(Vec2 feet) {
  carried_ = feet;
  return met_mover_;
}

void Fixtures::announce(Vec2 feet) {
  const b2Vec2 place = in_world(feet);
  self_.SetGravityScale(kMoverMark);
  self_.SetLinearDamping(place.x);
  self_.SetAngularDamping(place.y);
}

b2Vec2 Fixtures::in_world(Vec2 pixels) const {
  return {static_cast<float>(pixels.x / scale_.x), static_cast<float>(pixels.y / scale_.y)};
}

Vec2 Fixtures::in_pixels(b2Vec2 metres) const { return {metres.x * scale_.x, metres.y * scale_.y}; }

void Fixtures::find_children(const Rect& area, std::vector<Child>& children) const {
  const b2Vec2 a = in_world({area.left, area.top});
  const b2Vec2 b = in_world({area.right, area.bottom});
  const b2ContactManager& contacts = self_.GetWorld()->GetContactManager();
  const auto report = [&](const b2FixtureProxy& proxy) {
    if (proxy.fixture->GetBody() == &self_) return;
    b2ContactFilter* filter = contacts.m_contactFilter;
    if (filter != nullptr && !filter->ShouldCollide(filtered_, proxy.fixture)) return;
    children.push_back({proxy.fixture, proxy.childIndex});
  };
  children.clear();
  ProxyVisitor<decltype(report)> visitor{contacts.m_broadPhase, report};
  contacts.m_broadPhase.Query(&visitor, {b2Min(a, b), b2Max(a, b)});

  // The tree's order depends on its history, and addresses differ between runs.
  const auto place = [](const Child& child) {
    const b2AABB& box = child.fixture->GetAABB(child.index);
    return std::tuple(box.lowerBound.x, box.lowerBound.y, box.upperBound.x, box.upperBound.y);
  };
  std::sort(children.begin(), children.end(),
            [&](const Child& one, const Child& other) { return place(one) < place(other); });
}

// As `Step` integrates a kinematic body. Another mover's velocity is stale until its own move, so
// it is taken to be where its last move ends.
b2Transform Fixtures::pose_after_step(const b2Body& body) const {
  b2Transform pose = body.GetTransform();
  if (is_mover(body)) return {destination(body), pose.q};
  if (body.GetType() == b2_staticBody || dt_ == 0) return pose;
  b2Vec2 velocity = body.GetLinearVelocity();
  if (body.GetType() == b2_dynamicBody) {
    // Where it goes is only known afterwards. A rider errs upward, or it would squeeze a rising
    // crate out from under its feet.
    if (is_ridden(body) && in_pixels(velocity).y < 0) pose.p.y += dt_ * velocity.y;
    return pose;
  }
  const float distance = (dt_ * velocity).Length();
  if (distance > b2_maxTranslation) velocity *= b2_maxTranslation / distance;
  pose.p += dt_ * velocity;
  const float turn = b2Clamp(dt_ * body.GetAngularVelocity(), -b2_maxRotation, b2_maxRotation);
  if (turn != 0) pose.q.Set(body.GetAngle() + turn);
  return pose;
}

bool Fixtures::add_child(const Child& child, Vec2 point, std::vector<Piece>& pieces) {
  b2Fixture& fixture = *child.fixture;
  const b2Transform pose = pose_after_step(*fixture.GetBody());
  const bool still = fixture.GetBody()->GetType() == b2_staticBody;
  const auto placed = [&](b2Vec2 vertex) {
    const Vec2 offset = in_pixels(b2Mul(pose.q, vertex));
    return still ? on_grid(in_pixels(pose.p) + offset) : in_pixels(pose.p) + on_grid(offset);
  };
  const Material material = material_ && !fixture.IsSensor() ? material_(fixture) : Material{};
  const Surface surface{.one_way = material.one_way, .ice = material.ice};

  const b2Shape& shape = *fixture.GetShape();
  outline_.points.clear();
  outline_.closed = shape.GetType() == b2Shape::e_polygon;
  if (shape.GetType() == b2Shape::e_circle) {
    const Vec2 centre = placed(static_cast<const b2CircleShape&>(shape).m_p);
    const double radius = on_grid(shape.m_radius * scale_.x);
    pieces.push_back({.bounds = padded(Rect::spanning(centre, centre), radius),
                      .radius = radius,
                      .surface = surface});
    return false;
  }
  if (shape.GetType() == b2Shape::e_polygon) {
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    for (int i = 0; i < polygon.m_count; ++i)
      outline_.points.push_back(placed(polygon.m_vertices[i]));
  } else if (shape.GetType() == b2Shape::e_edge) {
    const auto& edge = static_cast<const b2EdgeShape&>(shape);
    outline_.points = {placed(edge.m_vertex1), placed(edge.m_vertex2)};
  } else {
    const b2Vec2* ends = static_cast<const b2ChainShape&>(shape).m_vertices + child.index;
    outline_.points = {placed(ends[0]), placed(ends[1])};
  }
  add_pieces(outline_, surface, pieces);
  return encloses(outline_, point);
}

void Fixtures::add_as_platform(const b2Body& body, Vec2 lift) {
  const b2Transform after = pose_after_step(body);
  // From where the last move saw it, so that a ride follows `SetTransform` and dynamic bodies too.
  b2Transform before = is_mover(body) ? after : body.GetTransform();
  if (ridden_ && ridden_->body == &body) before = ridden_->transform;
  Vec2 motion = in_pixels(after.p) - in_pixels(before.p);
  if (after.q.s != before.q.s || after.q.c != before.q.c) {
    const b2Vec2 arm = in_world(feet_) - before.p;
    motion += in_pixels(b2Mul(after.q, b2MulT(before.q, arm)) - arm);
  }

  const auto known = std::find_if(platforms_.begin(), platforms_.end(),
                                  [&](const Pose& pose) { return pose.body == &body; });
  const auto id = static_cast<std::int32_t>(known - platforms_.begin());
  if (known == platforms_.end()) platforms_.push_back({&body, after});
  for (Piece piece : scratch_) {
    piece.bounds = piece.bounds + lift;
    piece.motion = motion;
    piece.surface.platform = id;
    moving_.push_back(piece);
  }
}

bool Fixtures::is_ridden(const b2Body& body) const { return ridden_ && ridden_->body == &body; }

Separation Fixtures::nearest_scratch(Vec2 feet) const {
  Separation nearest{.distance = std::numeric_limits<double>::infinity()};
  for (const Piece& piece : scratch_) {
    const Separation found = separation(hull_, feet, piece);
    if (found.distance < nearest.distance) nearest = found;
  }
  return nearest;
}

bool Fixtures::scratch_is_underfoot(const b2Body& body) const {
  if (min_floor_up_ > 1) return false;
  return is_ridden(body) || -nearest_scratch(feet_).normal.y >= min_floor_up_ ||
         std::ranges::all_of(scratch_, [&](const Piece& p) { return feet_.y <= p.bounds.top; });
}

// Another mover carries this one, but never pushes it: the first to move would win every shove.
void Fixtures::add_mover(const b2Body& body, std::vector<Piece>& still) {
  if (scratch_is_underfoot(body)) {
    add_as_platform(body, {});
    return;
  }
  met_mover_ = true;
  if (!carried_) return;
  // A platform has carried this one into a neighbour whose turn is yet to come. It only touches.
  const Separation nearest = nearest_scratch(*carried_);
  const double overlap = dt_ > 0 ? std::min(nearest.distance, 0.0) : 0;
  for (Piece piece : scratch_) {
    piece.bounds = piece.bounds + nearest.normal * overlap;
    still.push_back(piece);
  }
}

// A dynamic body is left for `Step` to push, unless it is underfoot, or can't give way. A
// kinematic body would press that one through the wall behind it.
void Fixtures::add_dynamic(const b2Body& body, std::vector<Piece>& still) {
  const double gap = kContactGap * scale_.x;
  if (scratch_is_underfoot(body)) {
    add_as_platform(body, {0, -gap});
    return;
  }
  const Separation nearest = nearest_scratch(feet_);
  b2Vec2 push = in_world(-nearest.normal);
  push.Normalize();
  if (nearest.distance < 0 || is_blocked(body, push, reached_)) {
    for (Piece piece : scratch_) {
      piece.bounds = piece.bounds + nearest.normal * gap;
      still.push_back(piece);
    }
  }
}

void Fixtures::add_still(const Rect& area, std::vector<Piece>& pieces) {
  // Wide enough for whatever can reach the area in one step.
  find_children(padded(area, b2_maxTranslation * scale_.x), children_);
  moving_.clear();
  for (const Child& child : children_) {
    if (child.fixture->IsSensor()) continue;
    const b2Body& body = *child.fixture->GetBody();
    scratch_.clear();
    add_child(child, {}, body.GetType() == b2_staticBody ? pieces : scratch_);
    if (is_mover(body)) {
      add_mover(body, pieces);
    } else if (body.GetType() == b2_kinematicBody) {
      add_as_platform(body, {});
    } else if (body.GetType() == b2_dynamicBody) {
      add_dynamic(body, pieces);
    }
  }
}

void Fixtures::add_moving(const Rect& /*area*/, std::vector<Piece>& pieces) {
  pieces.insert(pieces.end(), moving_.begin(), moving_.end());
}

bool Fixtures::fills(Vec2 point) const {
  std::vector<Child> children;
  find_children(Rect::spanning(point, point), children);
  return std::any_of(children.begin(), children.end(), [&](const Child& child) {
    b2Fixture& fixture = *child.fixture;
    return !fixture.IsSensor() && fixture.GetBody()->GetType() != b2_dynamicBody &&
           !is_mover(*fixture.GetBody()) && fixture.TestPoint(in_world(point)) &&
           !(material_ && material_(fixture).one_way);
  });
}

void Fixtures::ride(std::int32_t platform) {
  ridden_.reset();
  if (platform != kNoPlatform) ridden_ = platforms_[platform];
}

std::int32_t Fixtures::ridden_platform() const {
  for (std::size_t id = 0; ridden_ && id < platforms_.size(); ++id) {
    if (platforms_[id].body == ridden_->body) return static_cast<std::int32_t>(id);
  }
  return kNoPlatform;
}

void Fixtures::find_sensors(Vec2 feet, std::vector<b2Fixture*>& sensors) {
  sensors.clear();
  for (const Child& child : children_) {
    b2Fixture* fixture = child.fixture;
    if (!fixture->IsSensor() || std::ranges::count(sensors, fixture) > 0) continue;
    scratch_.clear();
    if (add_child(child, hull_.centre(feet), scratch_) ||
        std::ranges::any_of(scratch_, [&](const Piece& p) { return penetrates(hull_, feet, p); })) {
      sensors.push_back(fixture);
    }
  }
}

}  // namespace surefoot
