#pragma once

// Today's setup: the same bits, or at least the same outcome?

#include <cstddef>
#include <span>
#include <vector>

#include "surefoot/harness/results.hpp"

namespace surefoot {

struct SuiteOptions {
  Recipe overrides{};
  /// Writes the goldens of drifted and new tests, and of identical ones whose setup, inputs or list
  /// of fields changed.
  bool update = false;
  /// The most threads to use, or 0 for one on each core. Results don't depend on it.
  std::size_t jobs = 0;
};

/// Runs tests on today's level and tuning files, each in constant memory. The results are in the
/// order of `tests`; one that can't be run gets `Verdict::kError`. Throws `Error`, before it runs
/// any, for `update` together with overrides.
[[nodiscard]] std::vector<TestResult> run_tests(const GameType& game,
                                                std::span<const TestCase> tests,
                                                const SuiteOptions& options, Warnings& warnings);

}  // namespace surefoot
