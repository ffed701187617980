#pragma once

// Timing any game's ticks with Google Benchmark.

#include <span>
#include <vector>

#include "surefoot/core/any_game.hpp"

namespace surefoot {

/// A run to time. It has at least one input.
struct TimedRun {
  const Setup* setup = nullptr;
  std::span<const Input> inputs{};
};

/// Ticks a second over several repetitions.
struct Speed {
  double median = 0;
  double slowest = 0;
  double fastest = 0;
  /// Half the distance between the quartiles, as a share of the median.
  double spread = 0;
};

/// `rates` must not be empty.
[[nodiscard]] Speed summarise(std::vector<double> rates);

/// Spends about `seconds` on each run, or longer if a few passes over it take longer. The runs take
/// turns, so that a change in the machine's load falls on all alike. Starting a game isn't timed,
/// and only one instance exists at a time.
[[nodiscard]] std::vector<Speed> time_runs(const GameType& game, std::span<const TimedRun> runs,
                                           double seconds);

}  // namespace surefoot
