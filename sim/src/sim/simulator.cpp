#include "surefoot/sim/simulator.hpp"

#include <array>

#include "sim/hints.hpp"
#include "sim/level/level_world.hpp"
#include "sim/picture.hpp"
#include "sim/stretches.hpp"
#include "sim/tick/tick.hpp"

namespace surefoot {
namespace {

constexpr auto kAnimations =
    std::to_array<std::string_view>({"idle", "run", "jump", "climb", "slash", "hit", "die"});
constexpr auto kEvents =
    std::to_array<std::string_view>({"jump", "land", "footstep", "climb", "attack", "hurt", "death",
                                     "finish", "air_jump", "wall_jump"});

/// Stands in for `Fields` where the row is known to have room, and so tests for none.
struct RowWriter {
  double* next;

  constexpr void operator()(std::string_view /*name*/, auto value) {
    *next++ = static_cast<double>(value);
  }
  constexpr void choice(std::string_view name, auto index, const auto& /*names*/) {
    (*this)(name, static_cast<std::uint32_t>(index));
  }
  constexpr void set(std::string_view name, std::uint32_t mask, const auto& /*names*/) {
    (*this)(name, mask);
  }
};

constexpr void report(const State& state, auto& fields) {
  const Body& body = state.body;
  fields("x", body.position.x);
  fields("y", body.position.y);
  fields("vx", body.velocity.x + body.inherited_vx);
  fields("vy", body.velocity.y);
  fields("on_floor", body.on_floor);
  fields("on_wall", body.wall_side != 0);
  fields("on_ceiling", body.on_ceiling);
  fields("climbing", state.climbing);
  fields("dead", state.dead);
  fields("finished", state.finished);
  fields("health", state.health);
  fields("facing", state.facing);
  fields.choice("animation", state.animation, kAnimations);
  fields.set("events", state.events, kEvents);
  fields("coyote_ticks", state.coyote_ticks);
  fields("buffer_ticks", state.buffer_ticks);
  fields("wall_lock_ticks", state.wall_lock_ticks);
  fields("hurt_ticks", state.hurt_ticks);
  fields("attack_ticks", state.attack_ticks);
  fields("footstep_ticks", state.footstep_ticks);
  fields("air_jumps_used", state.air_jumps_used);
  fields("waves", state.waves_flying);
  fields("hazards_broken", state.hazards_broken);
}

constexpr auto kFieldCount = [] {
  std::array<double, kMaxFields> row{};
  RowWriter writer{row.data()};
  report(State{}, writer);
  return static_cast<std::size_t>(writer.next - row.data());
}();

[[gnu::noinline]] void report_with_names(const State& state, Fields& fields) {
  report(state, fields);
}

}  // namespace

struct Simulator::Parts : World {
  Parts(const Setup& setup, BodySync body_sync)
      : World(setup.params, setup.level), sync(body_sync) {}

  /// Most runs never ask for the bodies, which cost far more to make than the rest.
  LevelWorld& placed_bodies(const State& state) {
    if (!bodies) bodies = std::make_unique<LevelWorld>(geometry, rules.hull);
    bodies->place(state.tick, state.body.position);
    return *bodies;
  }

  BodySync sync;
  Stretches stretches;
  /// Never null under `kStepped`.
  std::unique_ptr<LevelWorld> bodies;
};

Simulator::Simulator(const Setup& setup, BodySync sync)
    : parts_(std::make_unique<Parts>(setup, sync)) {
  const std::optional<Vec2> feet = parts_->geometry.spawn();
  if (!feet) throw Error("the level has no spawn; give one with --spawn X,Y");
  restore(spawn(*feet, *parts_));
}

Simulator::Simulator(Simulator&& other) noexcept = default;
Simulator& Simulator::operator=(Simulator&& other) noexcept = default;
Simulator::~Simulator() = default;

[[gnu::flatten]] void Simulator::step(Input input) {
  Parts& parts = *parts_;
  parts.geometry.set_tick(++state_.tick);
  tick(state_, input, parts);
  if (parts.sync == BodySync::kStepped) {
    parts.bodies->step(state_.tick, state_.body.position, parts.rules.dt);
  }
}

void Simulator::observe(Fields& fields) const {
  RowWriter writer{detail::take_cells(fields, kFieldCount)};
  if (writer.next == nullptr) return report_with_names(state_, fields);
  report(state_, writer);
}

void Simulator::restore(const State& state) {
  state_ = state;
  parts_->geometry.set_tick(state.tick);
  parts_->scene.refresh_moving();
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
