#include "bench/slowdown.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {

Slowdown slowdown_of(const Speed& first, const Speed& later) {
  std::vector<double> percents;
  for (const double before : first.repetitions) {
    for (const double after : later.repetitions) percents.push_back(100 * (before / after - 1));
  }
  std::ranges::sort(percents);
  // The critical value of the Mann-Whitney U, by its normal approximation.
  constexpr double kDeviations = 2.576;
  const auto pairs = static_cast<double>(percents.size());
  const auto samples = static_cast<double>(first.repetitions.size() + later.repetitions.size());
  const auto outside = static_cast<std::size_t>(
      std::max(0.0, pairs / 2 - kDeviations * std::sqrt(pairs * (samples + 1) / 12)));
  const std::size_t last = percents.size() - 1;
  return {.percent = (percents[last / 2] + percents[last - last / 2]) / 2,
          .low = percents[outside],
          .high = percents[last - outside]};
}

SpeedVerdict verdict_on(const Slowdown& slowdown, double limit) {
  // How far beyond the limit, as a ratio of times, a wrong verdict may be.
  constexpr double kTolerance = 1.05;
  if (slowdown.percent > limit) {
    return (100 + slowdown.low) * kTolerance > 100 + limit ? SpeedVerdict::kSlower
                                                           : SpeedVerdict::kTooNoisy;
  }
  return 100 + slowdown.high <= (100 + limit) * kTolerance ? SpeedVerdict::kPassed
                                                           : SpeedVerdict::kTooNoisy;
}

}  // namespace surefoot
