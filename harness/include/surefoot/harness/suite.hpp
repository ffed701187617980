// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// Today's setup: the same bits, or at least the same outcome?

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/progress.hpp"
#include "surefoot/harness/results.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot {

struct FileCache;

struct SuiteOptions {
  Recipe overrides{};
  /// Writes the goldens of drifted, repaired and new tests, and of identical ones whose setup,
  /// inputs or list of fields changed; and the scripts of repaired ones.
  bool update = false;
  /// The most threads to use, or 0 for one on each core. Results don't depend on it.
  std::size_t jobs = 0;
  /// Tries to repair each test whose intent fails, within `budget` ticks. Each `expect`
  /// line that searches has as many.
  bool repair = false;
  std::uint64_t budget = kDefaultBudget;
  /// Measures timing windows, as `repair` and `min_slack` do too.
  bool slack = false;
  /// A test is broken if a jump's window has fewer ticks.
  std::uint64_t min_slack = 0;
  /// Finds which of several changed parameters break a test alone.
  bool blame = true;
  /// Gathers `TestResult::footage`.
  bool film = false;
  Progress progress{};
  /// From `make_file_cache`, so that several calls read each level once between them.
  std::shared_ptr<FileCache> files{};
  /// For each repair and each search.
  std::size_t max_bytes = kDefaultSearchBytes;
  /// The button whose windows are measured; by default the jump.
  std::string button{};
  /// A test is broken if a window has lost more per cent of its ticks.
  std::optional<double> max_tightening{};
};

/// Runs tests on today's level and tuning files, each in constant memory unless it is
/// repaired or measured. The results are in the order of `tests`; one that can't be run gets
/// `Verdict::kError`. Throws `Error`, before it runs any, for `update` together with overrides.
[[nodiscard]] std::vector<TestResult> run_tests(const GameType& game,
                                                std::span<const TestCase> tests,
                                                const SuiteOptions& options, Warnings& warnings);

}  // namespace surefoot
