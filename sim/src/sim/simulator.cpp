#include "surefoot/sim/simulator.hpp"

#include <array>

#include "sim/hints.hpp"
#include "sim/level/level_world.hpp"
#include "sim/picture.hpp"
#include "sim/stretches.hpp"
#include "sim/tick/tick.hpp"

namespace surefoot {
namespace {

// More padding means fewer broad-phase queries, and more candidates on every tick.
constexpr double kCachePadding = 192;

constexpr auto kAnimations =
    std::to_array<std::string_view>({"idle", "run", "jump", "climb", "slash", "hit", "die"});
constexpr auto kEvents =
    std::to_array<std::string_view>({"jump", "land", "footstep", "climb", "attack", "hurt", "death",
                                     "finish", "air_jump", "wall_jump"});

}  // namespace

struct Simulator::Parts {
  Parts(const Setup& setup, BodySync body_sync)
      : rules(setup.params),
        geometry(setup.level, rules.common.tick_rate),
        scene(geometry, rules.hull, kCachePadding, geometry.capacity()),
        sync(body_sync) {}

  /// Most runs never ask for the bodies, which cost far more to make than the rest.
  LevelWorld& placed_bodies(const State& state) {
    if (!bodies) bodies = std::make_unique<LevelWorld>(geometry, rules.hull);
    bodies->place(state.tick, state.body.position);
    return *bodies;
  }

  Rules rules;
  LevelGeometry geometry;
  Scene scene;
  BodySync sync;
  Stretches stretches;
  World world{rules, geometry, scene};
  /// Never null under `kStepped`.
  std::unique_ptr<LevelWorld> bodies;
};

Simulator::Simulator(const Setup& setup, BodySync sync)
    : parts_(std::make_unique<Parts>(setup, sync)) {
  const std::optional<Vec2> feet = parts_->geometry.spawn();
  if (!feet) throw Error("the level has no spawn; give one with --spawn X,Y");
  restore(spawn(*feet, parts_->world));
}

Simulator::Simulator(Simulator&& other) noexcept = default;
Simulator& Simulator::operator=(Simulator&& other) noexcept = default;
Simulator::~Simulator() = default;

[[gnu::flatten]] void Simulator::step(Input input) {
  Parts& parts = *parts_;
  parts.geometry.set_tick(++state_.tick);
  parts.scene.refresh_moving();
  tick(state_, input, parts.world);
  if (parts.sync == BodySync::kStepped) {
    parts.bodies->step(state_.tick, state_.body.position, parts.rules.dt);
  }
}

void Simulator::observe(Fields& fields) const {
  const Body& body = state_.body;
  fields("x", body.position.x);
  fields("y", body.position.y);
  fields("vx", body.velocity.x + body.inherited_vx);
  fields("vy", body.velocity.y);
  fields("on_floor", body.on_floor);
  fields("on_wall", body.wall_side != 0);
  fields("on_ceiling", body.on_ceiling);
  fields("climbing", state_.climbing);
  fields("dead", state_.dead);
  fields("finished", state_.finished);
  fields("health", state_.health);
  fields("facing", state_.facing);
  fields.choice("animation", state_.animation, kAnimations);
  fields.set("events", state_.events, kEvents);
  fields("coyote_ticks", state_.coyote_ticks);
  fields("buffer_ticks", state_.buffer_ticks);
  fields("wall_lock_ticks", state_.wall_lock_ticks);
  fields("hurt_ticks", state_.hurt_ticks);
  fields("attack_ticks", state_.attack_ticks);
  fields("footstep_ticks", state_.footstep_ticks);
  fields("air_jumps_used", state_.air_jumps_used);
  fields("waves", state_.waves_flying);
  fields("hazards_broken", state_.hazards_broken);
}

void Simulator::restore(const State& state) {
  state_ = state;
  parts_->geometry.set_tick(state.tick);
  if (parts_->sync == BodySync::kStepped) parts_->placed_bodies(state);
}

void Simulator::draw_level(Drawing& drawing) const { draw_scenery(parts_->geometry, drawing); }

void Simulator::draw(Drawing& drawing) const {
  draw_actors(state_, parts_->geometry, parts_->rules, drawing);
}

SearchHints Simulator::search_hints() const { return hints_for(parts_->geometry, parts_->rules); }

std::uint64_t Simulator::ground_id() const {
  return parts_->stretches.id_under(state_.body, parts_->rules.slide, parts_->scene);
}

std::vector<Counter> Simulator::counters() const {
  return {{"sweeps", parts_->scene.sweeps()}, {"queries", parts_->scene.queries()}};
}

void Simulator::go_live() {
  parts_->sync = BodySync::kStepped;
  parts_->placed_bodies(state_);
}

b2World& Simulator::world() {
  if (parts_->sync == BodySync::kOnDemand) parts_->placed_bodies(state_);
  return parts_->bodies->world();
}

b2Body& Simulator::character() {
  static_cast<void>(world());
  return parts_->bodies->character();
}

}  // namespace surefoot
