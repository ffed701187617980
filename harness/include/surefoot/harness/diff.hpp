// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// All that differs between two runs.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/harness/changes.hpp"
#include "surefoot/harness/divergence.hpp"
#include "surefoot/harness/intent.hpp"

namespace surefoot {

struct RunSummary {
  std::uint64_t ticks = 0;
  Fate fate{};
  /// Where the path ends, for a game that names its position fields.
  std::optional<Vec2> end{};
  std::optional<NanField> nan{};
  /// See `this_build`.
  std::string build{};
};

struct RunDiff {
  RunSummary expected{};
  RunSummary actual{};
  std::optional<Divergence> divergence{};
  SetupChanges changes{};
  /// The first tick on which the inputs differ, or on which only one run has any.
  std::optional<std::uint64_t> inputs_differ_at{};
  /// Fields that only one of the runs has.
  std::vector<std::string> uncompared{};
};

/// The same bits and length, and no NaN.
[[nodiscard]] bool same_trajectory(const RunDiff& diff);

/// Any of "tuning", "level" and "inputs"; or "code", if the bits differ and none of those did.
[[nodiscard]] std::vector<std::string> what_changed(const RunDiff& diff);

/// In pixels, if both ends are known.
[[nodiscard]] std::optional<double> end_distance(const RunDiff& diff);

/// Compares two stored runs on the fields that both have, in constant memory. Throws `Error` if
/// either is damaged, or if they are of different games.
[[nodiscard]] RunDiff diff_replays(const GameInfo& game, const std::filesystem::path& expected,
                                   const std::filesystem::path& actual);

}  // namespace surefoot
