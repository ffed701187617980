#include <algorithm>

#include "harness/search/feel/measurements.hpp"

namespace surefoot::feel {
namespace {

/// A tick that rises by less is at the top: only rounding makes it differ from the one before.
constexpr double kNoRise = 1e-7;
/// More than this many count as endless.
constexpr int kMostAirJumps = 128;

bool rising(const Motion& now) { return now.step.y < -kNoRise; }
bool took_off(const Motion& now) { return now.took_off; }
bool on_floor(const Motion& now) { return now.on_floor; }

/// Lets go once the rise is over, and presses again. Earlier, an air jump that is slower than the
/// rise would go unseen, and a release might cut the rise.
bool jump_in_air(Attempt& attempt, const TestBed& bed) {
  if (rising(attempt.now()) &&
      !attempt.hold_until({.jump = true}, bed.timeout(), std::not_fn(rising))) {
    return false;
  }
  attempt.tick({});
  if (attempt.now().on_floor) return false;
  attempt.tick({.jump = true});
  return attempt.going() && attempt.now().took_off;
}

/// The way to a landing: a jump from the floor or a drop from above it, and then every air jump.
struct Fall {
  TestBed& bed;
  double drop;
  int air_jumps;

  /// Ends in the air with jump let go.
  [[nodiscard]] Attempt begin() const {
    Attempt attempt = drop == 0 ? Attempt(bed) : Attempt(bed, {{0, -drop}, {kLongFloor}});
    if (drop == 0) attempt.hold_until({.jump = true}, bed.half_second(), took_off);
    spend_air_jumps(attempt, bed, air_jumps);
    attempt.tick({});
    return attempt;
  }

  [[nodiscard]] std::optional<int> ticks_to_land() const {
    Attempt attempt = begin();
    const int from = attempt.ticks();
    if (attempt.now().on_floor) return 0;
    if (!attempt.hold_until({}, bed.timeout(), on_floor)) return std::nullopt;
    return attempt.ticks() - from;
  }
};

/// Then a held press would look buffered, however early it came.
bool jumps_while_held(TestBed& bed, const Jump& standing) {
  Attempt attempt(bed);
  attempt.hold({.jump = true}, standing.air_ticks.value_or(0));
  return attempt.hold_until({.jump = true}, standing.delay + 2, took_off);
}

}  // namespace

Jump play_jump(TestBed& bed, const JumpPlan& plan) {
  Attempt attempt(bed);
  const int steer = plan.run_up_ticks > 0 ? 1 : 0;
  attempt.hold({steer}, plan.run_up_ticks);
  const Vec2 from = attempt.now().position;
  Jump jump{.path = {Vec2{}}};
  const auto in_air = [&](const Motion& now) {
    jump.path.push_back(now.position - from);
    return !now.on_floor;
  };
  if (!attempt.hold_until({steer, true}, 1, in_air) &&
      !attempt.hold_until({steer, !plan.tap}, bed.half_second(), in_air)) {
    return attempt.going() ? Jump{.path = {Vec2{}}, .height = 0, .air_ticks = 0} : Jump{};
  }
  jump.launch = attempt.now().step;
  jump.delay = attempt.ticks() - plan.run_up_ticks - 1;
  const bool lands =
      attempt.hold_until({plan.steers ? 1 : steer, !plan.tap}, bed.timeout(), std::not_fn(in_air));
  const int ticks = static_cast<int>(jump.path.size()) - 1;
  if (lands) jump.air_ticks = ticks;
  for (int tick = 1; tick <= ticks; ++tick) {
    if (jump.path[tick].y < jump.path[jump.apex_tick].y - kNoRise) jump.apex_tick = tick;
  }
  if (jump.apex_tick < ticks) jump.height = -jump.path[jump.apex_tick].y;
  return jump;
}

int spend_air_jumps(Attempt& attempt, const TestBed& bed, int most) {
  int count = 0;
  while (count < most && jump_in_air(attempt, bed)) ++count;
  return count;
}

AirJumps find_air_jumps(TestBed& bed) {
  Attempt attempt(bed);
  if (!attempt.hold_until({.jump = true}, bed.half_second(), took_off)) return {};
  if (!jump_in_air(attempt, bed)) return {.count = 0};
  const double from = attempt.now().position.y - attempt.now().step.y;
  if (!attempt.hold_until({.jump = true}, bed.timeout(), std::not_fn(rising))) return {};
  AirJumps jumps{.height = from - (attempt.now().position.y - attempt.now().step.y)};
  const int more = spend_air_jumps(attempt, bed, kMostAirJumps);
  if (more < kMostAirJumps) jumps.count = 1 + more;
  return jumps;
}

std::optional<int> buffer_window(TestBed& bed, const Jump& standing, int air_jumps) {
  // Some games drop a buffered press when it is let go, so it is held where that proves something.
  const bool held = !jumps_while_held(bed, standing);
  std::optional<int> window;
  // A window that fills the whole fall may be longer, so the next starts higher.
  for (const double drop : {0.0, 0x1p8, 0x1p11, 0x1p14, 0x1p17, 0x1p20}) {
    const Fall fall{bed, drop, air_jumps};
    const std::optional<int> ticks = fall.ticks_to_land();
    if (!ticks) break;
    const int found = last_that_holds(0, *ticks, [&](int early) {
      Attempt attempt = fall.begin();
      attempt.hold({}, *ticks - early);
      return attempt.hold_until({.jump = true}, 1, took_off) ||
             attempt.hold_until({.jump = held}, early + standing.delay + 1, took_off);
    });
    if (found < *ticks) return found;
    window = std::max(found, window.value_or(0));
  }
  return window;
}

}  // namespace surefoot::feel
