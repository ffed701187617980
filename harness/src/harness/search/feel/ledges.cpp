#include <algorithm>
#include <cmath>

#include "harness/search/feel/measurements.hpp"

namespace surefoot::feel {
namespace {

/// Gaps and ledges are found to within this many pixels.
constexpr double kPrecision = 1.0 / 512;
/// No gap, ledge or run-up is larger, so that they all fit a level.
constexpr double kLargest = 750'000;
/// Far below, for games in which falling past all ground is death.
constexpr Rect kCatchFloor{-kFloorEnd, 2 * kLargest, kFloorEnd, 2 * kLargest + kFloorDepth};

constexpr Keys kRun{.steer = 1};
constexpr Keys kRunAndJump{.steer = 1, .jump = true};

/// Boxes are no longer than they must be, or a game that keeps them in floats would blur their
/// ends.
constexpr double kRoom = 8192;

Rect floor_up_to(double edge) { return {-kRoom, 0, edge, kFloorDepth}; }

Blockout cliff(double edge) { return {.solids = {floor_up_to(edge), kCatchFloor}}; }

/// It reaches into the floor, so that even a low one is a box of some size.
Rect block(double face, double height, double length) {
  return {face, -height, face + length + kRoom, kFloorDepth};
}

double stride_of(const TestBed& bed, const Abilities& abilities) {
  return abilities.run_up.top_speed / bed.tick_rate;
}

/// A stride past the run-up, so that it is reached at top speed.
double first_edge(const TestBed& bed, const Abilities& abilities) {
  return abilities.run_up.distance + 2 * stride_of(bed, abilities);
}

bool fits_a_level(const TestBed& bed, const Abilities& abilities) {
  return abilities.run_up.top_speed > 0 &&
         first_edge(bed, abilities) + abilities.jump.path.back().x < kLargest;
}

/// Running off an edge, by the ticks at whose end each thing is first so.
struct Departure {
  /// Lower than the floor, as a round body is before it leaves, or else in the air.
  int sinks = 0;
  /// For good: a round body may skip on the lip first.
  int in_air = 0;
};

std::optional<Departure> run_off(TestBed& bed, double edge) {
  constexpr double kSunk = 0.01;
  Attempt attempt(bed, cliff(edge));
  Departure departure;
  const bool left = attempt.hold_until(kRun, 2 * bed.timeout(), [&](const Motion& now) {
    if (departure.sinks == 0 && (!now.on_floor || now.position.y > kSunk)) {
      departure.sinks = attempt.ticks();
    }
    if (now.on_floor && now.position.y < kFloorDepth) departure.in_air = attempt.ticks() + 1;
    return attempt.ticks() > departure.in_air + bed.half_second();
  });
  const bool fell_to_death = departure.sinks > 0 && !attempt.going();
  return left || fell_to_death ? std::optional(departure) : std::nullopt;
}

/// The tick on which a run reaches a wall at `face`, or 0 if none stops it.
int run_into(TestBed& bed, double face) {
  Attempt attempt(bed, {.solids = {floor_up_to(face + kRoom), block(face, kLargest, 0)}});
  int last_move = 0;
  const bool stopped = attempt.hold_until(kRun, 2 * bed.timeout(), [&](const Motion& now) {
    if (now.step.x > 0) last_move = attempt.ticks();
    return attempt.ticks() > last_move + bed.half_second();
  });
  return stopped ? last_move : 0;
}

/// Narrows `good` and `bad` down to where `works` changes, and gives the side on which it holds.
template <class Works>
double boundary(double good, double bad, Works works) {
  while (std::abs(good - bad) > kPrecision) {
    const double middle = (good + bad) / 2;
    (works(middle) ? good : bad) = middle;
  }
  return good;
}

/// The nearest edge that is left on the same tick as the first: the last step is on its very lip.
std::optional<double> lip_edge(TestBed& bed, const Abilities& abilities) {
  const double edge = first_edge(bed, abilities);
  const std::optional<Departure> first = run_off(bed, edge);
  if (!first) return std::nullopt;
  return boundary(edge, edge - stride_of(bed, abilities), [&](double nearer) {
    return run_off(bed, nearer).value_or(Departure{}).in_air >= first->in_air;
  });
}

/// Raises `record` to the largest size that `works`. Most tries beat no record, and cost one run.
template <class Works>
void try_for_record(double& record, Works works) {
  if (!works(record + 2 * kPrecision)) return;
  double more = 1;
  for (; record < kLargest && works(std::min(record + more, kLargest)); more *= 4) {
    record = std::min(record + more, kLargest);
  }
  record = boundary(record, std::min(record + more, kLargest), works);
}

std::optional<double> unless_endless(double record) {
  // The last digits are only the search's.
  return record < kLargest ? std::optional(std::round(record * 100) / 100) : std::nullopt;
}

/// Whether running, with jump held from the tick `press`, ends standing on a block whose near top
/// corner is `corner`.
bool gets_onto(TestBed& bed, const Abilities& abilities, double edge, Vec2 corner, int press) {
  const Rect target = block(corner.x, -corner.y, 2 * abilities.jump.path.back().x);
  Attempt attempt(bed, {.solids = {floor_up_to(edge), target, kCatchFloor}});
  attempt.hold(kRun, press - 1);
  // Walking in from the lip takes as long as it takes, but a fall or a wall ends the try.
  int spare = 2 * abilities.jump.air_ticks.value_or(0) + bed.half_second();
  bool stands = false;
  attempt.hold_until(kRunAndJump, bed.timeout(), [&](const Motion& now) {
    stands = now.on_floor && now.position.x >= target.left && now.position.y < target.bottom;
    if (!now.on_floor || now.step.x <= 0) --spare;
    return stands || spare == 0;
  });
  return stands;
}

/// A jump off a wall or in the air may start just as high, but it moves otherwise or is used up.
bool is_ground_jump(Attempt& attempt, const TestBed& bed, const Abilities& abilities,
                    int air_jumps) {
  constexpr double kAlike = 0.25;
  const Jump& jump = abilities.jump;
  if (!attempt.hold_until(kRunAndJump, jump.delay + 1,
                          [](const Motion& now) { return now.took_off; })) {
    return false;
  }
  const Vec2 off = attempt.now().step - jump.launch;
  return dot(off, off) <= kAlike * kAlike * dot(jump.launch, jump.launch) &&
         spend_air_jumps(attempt, bed, air_jumps) == air_jumps;
}

}  // namespace

std::optional<int> coyote_window(TestBed& bed, const Abilities& abilities) {
  if (!fits_a_level(bed, abilities) || !abilities.air_jumps) return std::nullopt;
  const int air_jumps = *abilities.air_jumps;
  const std::optional<double> edge = lip_edge(bed, abilities);
  if (!edge) return std::nullopt;
  const int in_air = run_off(bed, *edge).value_or(Departure{}).in_air;
  const int window = last_that_holds(0, bed.timeout(), [&](int late) {
    Attempt attempt(bed, cliff(*edge));
    attempt.hold(kRun, in_air + late - 1);
    return is_ground_jump(attempt, bed, abilities, air_jumps);
  });
  return window < bed.timeout() ? std::optional(window) : std::nullopt;
}

std::optional<double> widest_gap(TestBed& bed, const Abilities& abilities, int coyote_ticks) {
  constexpr int kMostPresses = 128;
  if (!fits_a_level(bed, abilities)) return std::nullopt;
  const std::optional<double> lip = lip_edge(bed, abilities);
  if (!lip) return std::nullopt;
  // After falling for longer than a whole jump lasts, none gets back up.
  const int late = std::min(coyote_ticks, abilities.jump.air_ticks.value_or(0));
  // A box does best from the very lip. A body that rolls over it may not, so it gets more tries.
  const Departure from_lip = run_off(bed, *lip).value_or(Departure{});
  const int footings = from_lip.sinks < from_lip.in_air ? 64 : 4;
  double record = 0;
  for (int footing = 0; footing < footings; ++footing) {
    const double edge = *lip + stride_of(bed, abilities) * footing / footings;
    const std::optional<Departure> departure = run_off(bed, edge);
    if (!departure) continue;
    const auto press_on = [&](int press) {
      try_for_record(record, [&](double gap) {
        return gets_onto(bed, abilities, edge, {edge + gap, 0}, press);
      });
    };
    // First from the ground, since a late press may fail at a narrow gap and clear a wide one.
    const int first = std::max(departure->sinks - abilities.jump.delay, 1);
    const int last = departure->in_air + late;
    press_on(first);
    const int step = 1 + (last - first) / kMostPresses;
    for (int press = last; press > first; press -= step) press_on(press);
  }
  return unless_endless(record);
}

std::optional<double> highest_ledge(TestBed& bed, const Abilities& abilities) {
  constexpr int kMostTimings = 64;
  if (!fits_a_level(bed, abilities)) return std::nullopt;
  const Jump& jump = abilities.jump;
  // Far enough for the whole rise after the run-up, even for a wide body.
  double face = first_edge(bed, abilities) + jump.path.back().x;
  int arrival = run_into(bed, face);
  for (double more = 16; arrival <= abilities.run_up.ticks + jump.apex_tick + 1; more *= 2) {
    face += more;
    if (face > kLargest) return std::nullopt;
    arrival = run_into(bed, face);
  }

  // From a jump that peaks at the wall to one that starts against it.
  double record = 0;
  const int step = 1 + jump.apex_tick / kMostTimings;
  for (int press = arrival - jump.apex_tick - 1; press <= arrival + step; press += step) {
    try_for_record(record, [&](double height) {
      return gets_onto(bed, abilities, face + kRoom, {face, -height}, press);
    });
  }
  return unless_endless(record);
}

}  // namespace surefoot::feel
