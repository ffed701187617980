#pragma once

// How a tuning's running changes with the tick rate.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/feel.hpp"

namespace surefoot {

struct TuningFeel {
  std::string name{};
  Feel feel{};
  /// Its running at several tick rates, or empty.
  std::vector<Feel> at_rates{};
};

/// The running of a tuning at 30, 60, 120 and 240 ticks a second, where the game allows them, and
/// at its own rate; the slowest first. Empty for a game without the `tick_rate` role.
[[nodiscard]] std::vector<Feel> measure_at_tick_rates(const GameType& game, Params params,
                                                      std::uint64_t seed);

/// What `measure_at_tick_rates` compares.
inline constexpr std::array kRateMetrics{Metric::kTopSpeed, Metric::kTicksToTopSpeed,
                                         Metric::kStopTicks, Metric::kStopDistance,
                                         Metric::kTurnTicks};

/// The metric, in seconds if it counts ticks.
[[nodiscard]] std::optional<double> in_real_time(const Feel& feel, Metric metric);

/// The most that another tick rate changes the metric, in percent of the tuning's own value.
[[nodiscard]] std::optional<double> change_with_tick_rate(const TuningFeel& tuning, Metric metric);

}  // namespace surefoot
