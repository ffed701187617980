#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "bench/timing.hpp"

namespace surefoot {

/// What one tuning made of a run.
struct Measurement {
  std::string tuning{};
  /// Those that began with the character alive and not finished.
  std::size_t ticks = 0;
  /// The work of those ticks.
  std::vector<Counter> counters{};
  Speed speed{};
};

/// Both give each speed as a ratio to the first, so there must be one.
[[nodiscard]] std::string format_measurements(std::span<const Measurement> measurements);
[[nodiscard]] std::string measurements_json(std::span<const Measurement> measurements);

}  // namespace surefoot
