#pragma once

// Comparing exact counts with those of an earlier `bench --json`.

#include <span>
#include <string>
#include <vector>

#include "bench/measurement.hpp"

namespace surefoot {

/// What was played. Counts can be compared only where this is the same.
struct Workload {
  /// Of the replay's inputs, the level and the seed. Empty if a baseline doesn't say.
  std::string digest{};
  bool repaired = false;
  bool shared = false;
};

[[nodiscard]] std::string digest_of(std::span<const Input> inputs, const Setup& setup);

struct Baseline {
  struct Run {
    std::string tuning{};
    std::size_t ticks = 0;
    std::size_t own_ticks = 0;
    std::vector<Counter> counters{};
  };

  std::string path{};
  Workload workload{};
  std::vector<Run> runs{};
};

/// Throws `Error` unless it is a report of `bench --json` that has counts.
[[nodiscard]] Baseline read_baseline(const std::string& path);

/// Throws `Error` if the baseline is of another run.
void check_workload(const Baseline& baseline, const Workload& today, Warnings& warnings);

/// A sentence for each count that has grown by more than `limit` per cent, and for each tuning that
/// plays another number of ticks. Throws `Error` for a tuning that the baseline lacks, or a counter
/// that the game lacks.
[[nodiscard]] std::vector<std::string> compare_counts(const Baseline& baseline,
                                                      std::span<const Measurement> measurements,
                                                      double limit, Warnings& warnings);

}  // namespace surefoot
