#include "workload/planted.hpp"

#include <functional>

#include "surefoot/sim/simulator.hpp"
#include "workload/courses.hpp"
#include "workload/generate.hpp"
#include "workload/random.hpp"

namespace surefoot::workload {
namespace {

constexpr double kWidth = 3000;
constexpr double kHeight = 700;
constexpr double kFloor = 500;
/// No ledge is this near a pit's bottom or the gate, so neither has another way round.
constexpr double kClearance = 500;

Solid column(double left, double right, double top) {
  return {Shape::of({left, top, right, kHeight})};
}

Setup setup_of(const Level& level, const Params& params) {
  Setup setup = default_setup(level);
  setup.params = params;
  return setup;
}

/// Whether some jump lands on the ground that starts at `far_corner`.
bool can_land(const Params& params, Vec2 far_corner) {
  constexpr double kEdge = 200;
  constexpr int kStarts = 24;
  constexpr int kLongestRunUp = 90;
  constexpr int kLongestFlight = 90;
  Input run;
  run.set_button(Simulator::kRight);
  Input jump = run;
  jump.set_button(Simulator::kJump);
  for (int start = 0; start < kStarts; ++start) {
    Simulator game(
        setup_of({.spawn = Vec2{start / 4.0, kFloor},
                  .solids = {column(-100, kEdge, kFloor),
                             column(kEdge + far_corner.x, kWidth, kFloor - far_corner.y)}},
                 params));
    for (int tick = 0; tick < kLongestRunUp; ++tick) {
      const auto before = game.save();
      for (int flight = 0; flight < kLongestFlight; ++flight) game.step(jump);
      if (game.save().body.position.x > kEdge + far_corner.x && game.save().body.on_floor)
        return true;
      game.restore(before);
      game.step(run);
    }
  }
  return false;
}

double largest(const std::function<bool(double)>& works) {
  double size = 0;
  for (int quarters = 2048; quarters > 0; quarters /= 2) {
    if (works(size + quarters / 4.0)) size += quarters / 4.0;
  }
  return size;
}

}  // namespace

Reach measure_reach(const Params& params) {
  return {largest([&](double height) {
            return can_land(params, {0, height});
          }),
          largest([&](double width) {
            return can_land(params, {width, 0});
          })};
}

PlantedLevel generate_planted_level(std::uint64_t seed, double margin) {
  std::mt19937_64 random(seed);
  const Params params = generate_retune(default_setup({.spawn = Vec2{}}).params, seed);
  const Reach reach = measure_reach(params);
  // The spikes behind the spawn make a level whose gate is shut no trap.
  Level level{.spawn = Vec2{120, kFloor},
              .solids = {column(-32, 0, 0), column(kWidth, kWidth + 32, 0)},
              .hazards = {{Shape::of(Rect::sized(0, kFloor - 16, 16, 16))}},
              .goals = {Rect::sized(kWidth - 48, 0, 48, kFloor)}};
  PlantedLevel planted;
  const double gate = between(random, 2300, 2400);
  double x = 0;
  while (x + 450 < gate - kClearance) {
    const double pit = x + between(random, 200, 330);
    level.solids.push_back(column(x, pit, kFloor));
    for (int storey = between(random, 0, 4); storey > 0; --storey) {
      level.solids.push_back({.shape = Shape::of(Rect::sized(x + between(random, 20, 90),
                                                             kFloor - 64 * storey, 80, 8)),
                              .one_way = true});
    }
    if (x == 0) {
      level.solids.push_back({.shape = Shape::of(Rect::sized(40, 200, 64, 8)),
                              .one_way = true,
                              .path = {{0, 0}, {100, 200}},
                              .speed = 70});
    }
    x = pit + between(random, 28, 110);
    const bool is_trap = between(random, 0, 1) == 1;
    const double bottom = kFloor + reach.wall + (is_trap ? margin : -margin);
    level.solids.push_back(column(pit, x, bottom));
    if (is_trap) planted.traps.push_back({pit, bottom - 1, x, bottom + 1});
    planted.sound_pits += is_trap ? 0 : 1;
  }
  level.solids.push_back(column(x, gate, kFloor));
  planted.gate_can_be_skipped = between(random, 0, 1) == 1;
  const double excess = planted.gate_can_be_skipped ? -margin : margin;
  const bool is_wall = between(random, 0, 1) == 1;
  // A hop that lands on the very edge gains up to one tick's run, which `measure_reach` doesn't
  // try.
  const double hop =
      planted.gate_can_be_skipped ? 0 : params.at("run.max_speed") / params.at("tick_rate");
  const double beyond = is_wall ? gate : gate + reach.gap + excess + hop;
  level.solids.push_back(column(beyond, kWidth, is_wall ? kFloor - reach.wall - excess : kFloor));
  planted.setup = setup_of(level, params);
  return planted;
}

}  // namespace surefoot::workload
