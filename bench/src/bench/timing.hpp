#pragma once

// Timing tunings with Google Benchmark. An iteration is one tick.

#include <span>
#include <string>

#include "bench/measurement.hpp"

namespace surefoot {

struct TimingOptions {
  /// For each tuning. A few passes in each repetition are played even if they take longer.
  double seconds = 1;
  int repetitions = 9;
  /// The first part of each benchmark's name.
  std::string run_name{};
};

struct Timing {
  /// Google Benchmark's JSON.
  std::string json{};
  /// Why the speeds can't be trusted, or empty.
  std::string doubt{};
};

/// Fills in each speed. Every repetition has a fresh game, and only one exists at a time.
[[nodiscard]] Timing measure_speeds(const GameType& game, std::span<Measurement> measurements,
                                    const TimingOptions& options);

}  // namespace surefoot
