#include "surefoot/sim/mover.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "sim/collision/displace.hpp"
#include "sim/collision/slide.hpp"
#include "sim/level/bodies.hpp"
#include "sim/mover/fixtures.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {
namespace {

// Enough that one look at the world serves all the sweeps of most moves.
constexpr double kPadding = 16;
constexpr std::size_t kUsualPieces = 64;
constexpr double kFastest = 1e9;

void check_range(const char* name, double value, double min, double max) {
  if (value >= min && value <= max) return;
  throw Error(name, fmt::format("can't be {}; it must be from {} to {}", value, min, max));
}

void check_point(const char* name, Vec2 point, double limit) {
  check_range(name, point.x, -limit, limit);
  check_range(name, point.y, -limit, limit);
}

void check_unlocked(const char* name, const b2World& world) {
  if (world.IsLocked()) throw Error(name, "can't be called during Step; call it afterwards");
}

SlideRules checked_rules(const MoverDef& def) {
  constexpr double kLongest = 4096;
  check_point("MoverDef::feet", def.feet, kMaxCoordinate);
  check_range("MoverDef::pixels_per_metre", def.pixels_per_metre, 1e-3, 1e6);
  check_range("MoverDef::width", def.width, 0.1, kLongest);
  check_range("MoverDef::height", def.height, 0.1, kLongest);
  check_range("MoverDef::max_slope_degrees", def.max_slope_degrees, 0, 89);
  check_range("MoverDef::snap_distance", def.snap_distance, 0, kLongest);
  check_range("MoverDef::step_height", def.step_height, 0, kLongest);
  check_range("MoverDef::corner_correction", def.corner_correction, 0, kLongest);
  SlideRules rules{.snap_distance = def.snap_distance,
                   .follows_ground = def.follows_ground,
                   .step_height = def.step_height,
                   .corner_correction = def.corner_correction};
  rules.set_max_slope(def.max_slope_degrees);
  if (def.top_down) rules.obstacles = Obstacles::seen_from_above();
  return rules;
}

struct DestroyBody {
  void operator()(b2Body* body) const { body->GetWorld()->DestroyBody(body); }
};
using OwnedBody = std::unique_ptr<b2Body, DestroyBody>;

OwnedBody create_character(b2World& world, const MoverDef& def, const Hull& hull) {
  check_unlocked("Mover's constructor", world);
  b2BodyDef definition;
  definition.type = b2_kinematicBody;
  definition.allowSleep = false;
  OwnedBody body(world.CreateBody(&definition));
  b2FixtureDef fixture;
  fixture.filter = def.filter;
  fixture.friction = 0;  // Or walking on a crate would drag it along.
  attach(*body, hull, {0, def.y_up ? hull.height : 0}, fixture, def.pixels_per_metre);
  return body;
}

}  // namespace

struct Mover::Parts {
  Parts(b2World& world, const MoverDef& def)
      : rules(checked_rules(def)),
        hull(Hull::of(def.shape, def.width, def.height)),
        top_down(def.top_down),
        body(create_character(world, def, hull)),
        fixtures(*body, def, rules.obstacles.min_floor_up),
        scene(fixtures, hull, kPadding, kUsualPieces) {}

  void look_around(float dt) {
    fixtures.begin(state.position, dt);
    scene.forget();
    scene.cover(hull.bounds(state.position));
  }

  void notice_movers() {
    if (fixtures.let_movers_block(state.position)) scene.forget();
  }

  void arrive() {
    fixtures.announce(state.position);
    fixtures.ride(state.floor.platform);
    scene.cover(hull.bounds(state.position));
    fixtures.find_sensors(state.position, sensors);
  }

  // Puts the Box2D body at the feet, at rest, and forgets the last move.
  void start_anew() {
    body->SetTransform(fixtures.in_world(state.position), 0);
    body->SetLinearVelocity(b2Vec2_zero);
    drops = crushed = false;
    arrive();
  }

  SlideRules rules;
  Hull hull;
  bool top_down;
  OwnedBody body;
  Fixtures fixtures;
  Scene scene;

  Body state;
  bool drops = false;
  bool crushed = false;
  std::vector<b2Fixture*> sensors;
};

Mover::Mover(b2World& world, const MoverDef& definition)
    : parts_(std::make_unique<Parts>(world, definition)) {
  teleport(definition.feet);
}

Mover::Mover(Mover&& other) noexcept = default;
Mover& Mover::operator=(Mover&& other) noexcept = default;
Mover::~Mover() = default;

void Mover::move(Vec2 velocity, double dt) {
  check_point("Mover::move's velocity", velocity, kFastest);
  check_range("Mover::move's dt", dt, 1e-6, 1);
  check_unlocked("Mover::move", *body().GetWorld());
  Parts& parts = *parts_;
  Body& state = parts.state;
  state.velocity = velocity;
  parts.look_around(static_cast<float>(dt));
  state.floor.platform = parts.fixtures.ridden_platform();

  const Displaced displaced = move_with_platforms(state, parts.rules.obstacles, parts.scene);
  parts.crushed = displaced.crushed;
  parts.notice_movers();
  if (std::exchange(parts.drops, false)) surefoot::drop_through(state, parts.rules, parts.scene);
  if (parts.top_down) {
    glide(state, dt, parts.scene);
  } else {
    slide(state, dt, parts.rules, parts.scene);
  }
  if (displaced.ride && !state.on_floor) inherit_velocity(state, *displaced.ride * (1 / dt));

  parts.arrive();
  drive(*parts.body, parts.fixtures.in_world(state.position), static_cast<float>(dt));
}

void Mover::drop_through() { parts_->drops = true; }

void Mover::teleport(Vec2 feet) {
  check_point("Mover::teleport's feet", feet, kMaxCoordinate);
  check_unlocked("Mover::teleport", *body().GetWorld());
  Parts& parts = *parts_;
  parts.state = {.position = feet};
  parts.look_around(0);
  parts.notice_movers();
  push_out(parts.state, parts.scene);
  if (!parts.top_down) snap_to_floor(parts.state, 0, parts.rules, parts.scene);
  parts.start_anew();
}

void Mover::restore(const Body& state) {
  check_point("Mover::restore's position", state.position, kMaxCoordinate);
  check_range("Mover::restore's inherited_vx", state.inherited_vx, -kFastest, kFastest);
  check_unlocked("Mover::restore", *body().GetWorld());
  Parts& parts = *parts_;
  parts.state = state;
  parts.look_around(0);
  if (state.floor.platform != kNoPlatform) {
    // Its id was that of another move, so find the platform again.
    Body probe{.position = state.position};
    snap_to_floor(probe, 0, parts.rules, parts.scene);
    parts.state.floor.platform = probe.floor.platform;
  }
  parts.start_anew();
}

const Body& Mover::state() const { return parts_->state; }
bool Mover::crushed() const { return parts_->crushed; }
std::span<b2Fixture* const> Mover::sensors() const { return parts_->sensors; }
b2Body& Mover::body() { return *parts_->body; }

}  // namespace surefoot
