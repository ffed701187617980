#include "bench/speed_gate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/slowdown.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

/// Each takes twice as long as the one before.
constexpr int kMostAttempts = 5;
/// Load disturbs a mean, so it counts only where it is surely over the limit by this factor.
constexpr double kMeanTolerance = 1.5;

bool is_in_doubt(std::span<const Measurement> measurements, double limit) {
  return std::ranges::any_of(measurements.subspan(1), [&](const Measurement& later) {
    return slowdown_of(measurements.front().speed, later.speed).includes(limit);
  });
}

void add_verdict(BenchReport& report, const Measurement& later, double limit) {
  const Measurement& first = report.measurements.front();
  const Slowdown slowdown = slowdown_of(first.speed, later.speed);
  const Slowdown overall =
      slowdown_of({.repetitions = first.speed.means}, {.repetitions = later.speed.means});
  const std::string range = fmt::format("{:.1f}% to {:.1f}%", slowdown.low, slowdown.high);
  const SpeedVerdict verdict = verdict_on(slowdown, limit);
  if (verdict == SpeedVerdict::kSlower) {
    report.failures.push_back(
        fmt::format("{} is {:.1f}% slower than {} ({}), over the limit of {}%", later.tuning,
                    slowdown.percent, first.tuning, range, format_number(limit)));
  } else if ((100 + overall.low) > (100 + limit) * kMeanTolerance) {
    report.failures.push_back(
        fmt::format("{} is {:.1f}% slower than {} if stalls that come and go are counted, over the "
                    "limit of {}%",
                    later.tuning, overall.percent, first.tuning, format_number(limit)));
  } else if (verdict == SpeedVerdict::kTooNoisy) {
    report.undecided.push_back(
        fmt::format("{} is {} slower than {}, which is too noisy for a limit of {}%; raise "
                    "--seconds or --benchmark_repetitions, or use a quieter machine",
                    later.tuning, range, first.tuning, format_number(limit)));
  }
}

}  // namespace

Timing gate_speeds(const GameType& game, BenchReport& report, double limit, TimingOptions options,
                   bool may_add_repetitions) {
  Timing timing;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    timing = measure_speeds(game, report.measurements, options);
    if (!timing.doubt.empty()) throw Error("--max-slowdown", timing.doubt);
    if (!is_in_doubt(report.measurements, limit)) break;
    options.seconds *= 2;
    if (may_add_repetitions) options.repetitions *= 2;
  }
  for (const Measurement& later : std::span(report.measurements).subspan(1)) {
    add_verdict(report, later, limit);
  }
  return timing;
}

}  // namespace surefoot
