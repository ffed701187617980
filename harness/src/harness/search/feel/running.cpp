#include <algorithm>
#include <cmath>

#include "harness/search/feel/measurements.hpp"

namespace surefoot::feel {
namespace {

/// An eased speed only approaches its target, so this share of it counts as there.
constexpr double kNearlyTop = 0.99;
/// In px/s. Slower than this looks like standing.
constexpr double kStanding = 1;

/// Still on the level, and not over the end of its floor.
bool on_track(const Attempt& attempt) { return attempt.going() && attempt.now().position.y < 1; }

/// Adds the speed of each tick, and gives the distance. Whole half seconds are compared,
/// since a game that moves by whole pixels has uneven ticks at a steady speed.
double run_half_a_second(Attempt& attempt, const TestBed& bed, int steer,
                         std::vector<double>& speeds) {
  const double from = attempt.now().position.x;
  attempt.hold_until({steer}, bed.half_second(), [&](const Motion& /*now*/) {
    speeds.push_back(attempt.speed());
    return false;
  });
  return attempt.now().position.x - from;
}

int first_at_least(const std::vector<double>& speeds, double least) {
  const auto found = std::ranges::find_if(speeds, [&](double speed) { return speed >= least; });
  return static_cast<int>(found - speeds.begin());
}

std::optional<RunUp> start(TestBed& bed, Feel& feel) {
  constexpr double kNoGain = 1e-7;
  Attempt attempt(bed);
  std::vector<double> speeds{0};
  double before = run_half_a_second(attempt, bed, 1, speeds);
  for (;;) {
    const double distance = run_half_a_second(attempt, bed, 1, speeds);
    if (!on_track(attempt) || attempt.ticks() > bed.timeout()) return std::nullopt;
    if (distance <= before + std::abs(before) * kNoGain) break;
    before = distance;
  }
  const double top_speed = before / bed.half_second() * bed.tick_rate;
  feel[Metric::kTopSpeed] = top_speed;
  if (top_speed <= 0) return RunUp{};

  RunUp run_up{.ticks = first_at_least(speeds, top_speed * (1 - 10 * kNoGain)),
               .top_speed = top_speed};
  for (int tick = 1; tick <= run_up.ticks; ++tick) run_up.distance += speeds[tick] / bed.tick_rate;
  const int ticks = first_at_least(speeds, top_speed * kNearlyTop);
  feel[Metric::kTicksToTopSpeed] = ticks;
  speeds.resize(ticks + 1);
  feel.curves.start = std::move(speeds);
  return run_up;
}

void stop(TestBed& bed, const RunUp& run_up, Feel& feel) {
  constexpr double kNoDistance = 1e-5;
  Attempt attempt(bed);
  attempt.hold({1}, run_up.ticks);
  const double from = attempt.now().position.x;
  std::vector<double> speeds{run_up.top_speed};
  while (std::abs(run_half_a_second(attempt, bed, 0, speeds)) > kNoDistance) {
    if (attempt.ticks() > run_up.ticks + bed.timeout()) return;
  }
  if (!on_track(attempt)) return;
  std::size_t ticks = speeds.size() - 1;
  while (ticks > 1 && std::abs(speeds[ticks - 1]) < kStanding) --ticks;
  feel[Metric::kStopTicks] = ticks;
  feel[Metric::kStopDistance] = attempt.now().position.x - from;
  speeds.resize(ticks + 1);
  feel.curves.stop = std::move(speeds);
}

void turn(TestBed& bed, const RunUp& run_up, Feel& feel) {
  Attempt attempt(bed);
  attempt.hold({1}, run_up.ticks);
  std::vector<double> speeds{run_up.top_speed};
  const bool turned = attempt.hold_until({-1}, bed.timeout(), [&](const Motion& /*now*/) {
    speeds.push_back(attempt.speed());
    return speeds.back() <= -run_up.top_speed * kNearlyTop;
  });
  if (!turned || !on_track(attempt)) return;
  feel[Metric::kTurnTicks] = speeds.size() - 1;
  feel.curves.turn = std::move(speeds);
}

}  // namespace

std::optional<RunUp> measure_running(TestBed& bed, Feel& feel) {
  const std::optional<RunUp> run_up = start(bed, feel);
  if (run_up && run_up->top_speed > 0) {
    stop(bed, *run_up, feel);
    turn(bed, *run_up, feel);
  }
  return run_up;
}

}  // namespace surefoot::feel
