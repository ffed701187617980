#pragma once

// Whether the tunings' figures mean what a user would take them to. `path` is the replay's.

#include <span>
#include <string>

#include "bench/report.hpp"
#include "surefoot/replays/replay.hpp"

namespace surefoot {

/// Throws `Error` if these speeds could hide a slowdown. Each tuning still has its own part of the
/// run, of which `recorded_ticks` were live in the replay. `asked_to_share` accepts that they share
/// less than half of it.
void check_comparable(std::span<const Measurement> measurements, std::size_t recorded_ticks,
                      bool asked_to_share, const std::string& path);

/// `own` are the report's measurements before they were cut to the shared part.
[[nodiscard]] Warnings part_warnings(const BenchReport& report, std::span<const Measurement> own,
                                     const std::string& path);

/// A replay's `set` lines and `--set` win over every tuning, and so can hide how they differ. That
/// is a warning, or an `Error` if it leaves a gate on speed nothing to compare.
void check_differences_show(const GameType& game, const BenchReport& report,
                            const std::string& path, Warnings& warnings);

/// Whether the tuning's files give other values today than the replay holds.
[[nodiscard]] bool was_retuned(const GameType& game, const ReplayHeader& header,
                               const std::string& path);

}  // namespace surefoot
