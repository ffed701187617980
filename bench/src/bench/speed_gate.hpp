#pragma once

// `--max-slowdown`: holding each later tuning's speed to the first's.

#include "bench/report.hpp"
#include "bench/timing.hpp"

namespace surefoot {

/// Times the report's measurements, again and for longer while noise could turn a verdict, and adds
/// the verdicts. `limit` is in per cent. The result is of the last attempt.
[[nodiscard]] Timing gate_speeds(const GameType& game, BenchReport& report, double limit,
                                 TimingOptions options, bool may_add_repetitions);

}  // namespace surefoot
