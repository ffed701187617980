#pragma once

// `--max-slowdown`: holding each later tuning's speed to the first's.

#include <span>
#include <string>

#include "bench/report.hpp"
#include "bench/timing.hpp"

namespace surefoot {

/// Below this, reading the clock is a visible part of a pass.
inline constexpr std::size_t kFewTicks = 30;

/// Throws `Error` at `path` if these speeds could hide a slowdown. Each tuning still has its own
/// part of the run, of which `recorded_ticks` were live in the replay. `asked_to_share` accepts
/// that they share less than half of it.
void check_comparable(std::span<const Measurement> measurements, std::size_t recorded_ticks,
                      bool asked_to_share, const std::string& path);

/// Times the report's measurements, again and for longer while noise could turn a verdict, and adds
/// the verdicts. `limit` is in per cent. The result is of the last attempt.
[[nodiscard]] Timing gate_speeds(const GameType& game, BenchReport& report, double limit,
                                 TimingOptions options, bool may_add_repetitions);

}  // namespace surefoot
