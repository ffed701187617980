#pragma once

// Whether one tuning is slower than another by more than a limit.

#include <cstdint>

#include "bench/measurement.hpp"

namespace surefoot {

/// With fewer, no difference between two tunings is significant.
inline constexpr int kFewestGateRepetitions = 5;

/// How much longer a tick takes, in per cent, with a 99% confidence interval.
struct Slowdown {
  double percent = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] bool includes(double limit) const { return low <= limit && limit < high; }
};

/// The Hodges-Lehmann estimate: the median ratio over all pairs of repetitions. It assumes nothing
/// of the noise but that it falls on both alike.
[[nodiscard]] Slowdown slowdown_of(const Speed& first, const Speed& later);

enum class SpeedVerdict : std::uint8_t { kPassed, kSlower, kTooNoisy };

/// Where the interval includes the limit, the estimate decides, but only if the interval is narrow.
[[nodiscard]] SpeedVerdict verdict_on(const Slowdown& slowdown, double limit);

}  // namespace surefoot
