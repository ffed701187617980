#pragma once

// What `bench` finds out about a run under one tuning.

#include <span>
#include <string>
#include <vector>

#include "surefoot/core/any_game.hpp"

namespace surefoot {

/// Ticks a second over several repetitions.
struct Speed {
  double median = 0;
  double slowest = 0;
  double fastest = 0;
  double spread = 0;
};

struct Measurement {
  std::string tuning{};
  /// Those that began with the character alive and not finished.
  std::size_t ticks = 0;
  /// The work of those ticks.
  std::vector<Counter> counters{};
  Speed speed{};
  Setup setup{};
};

/// Half the distance between the quartiles, as a share of the median. `rates` must not be empty.
[[nodiscard]] double spread_of(const std::vector<double>& rates);

/// Fills in each speed, from the first `ticks` of `inputs`. It spends about `seconds` on each, or
/// longer if a few passes take longer. Their repetitions are shuffled, so that a change in the
/// machine's load falls on all alike. Starting a game isn't timed, and only one exists at a time.
void measure_speeds(const GameType& game, std::span<Measurement> measurements,
                    std::span<const Input> inputs, double seconds);

/// Both give each speed as a ratio to the first, so there must be one.
[[nodiscard]] std::string format_measurements(std::span<const Measurement> measurements);
[[nodiscard]] std::string measurements_json(std::span<const Measurement> measurements);

}  // namespace surefoot
