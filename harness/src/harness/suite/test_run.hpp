#pragma once

// The steps that `test`, `verify` and `sweep` share: play a run, and judge it by a replay.

#include <functional>
#include <optional>

#include "surefoot/harness/sweep.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

struct TestRun {
  const GameType& game;
  const TestCase& test;
  /// The setup to play on.
  const ReplayHeader& today;
  /// Null for a replay alone.
  const Script* script = nullptr;
};

struct Judgement {
  TestResult result{};
  /// The game's list of fields isn't the golden's.
  bool fields_changed = false;
};

/// Plays the run to its end and gives the verdict. `golden` is unread, or null if there is none.
/// A run that diverges is played again, to tell a game that changed from one that isn't
/// deterministic.
[[nodiscard]] Judgement judge(const TestRun& test_run, ReplayReader* golden);

/// Plays the run again, as far as its first divergence from the golden, and compares that with the
/// one that an earlier run had.
[[nodiscard]] std::optional<Nondeterminism> run_again(const TestRun& test_run,
                                                      const std::optional<Divergence>& earlier);

/// Adds what `options` ask for: the parameters to blame, a repair, and the timing windows. A repair
/// makes the verdict `kRepaired`, and a window under `min_slack` makes it `kBroken`.
void diagnose(TestResult& result, const TestRun& test_run, const SuiteOptions& options);

/// What `run` returns or, if it throws, a result with `Verdict::kError`. A run opens its golden
/// more than once, so if someone else changes the test's files meanwhile, it starts again.
/// It sets `TestResult::seconds`.
[[nodiscard]] TestResult result_or_error(const TestCase& test,
                                         const std::function<TestResult()>& run);

[[nodiscard]] inline bool was_repaired(const TestResult& result) {
  return result.repair && !result.repair->impasse;
}

/// It was repaired, but by a new route, which every report must say.
[[nodiscard]] bool is_rerouted(const TestResult& result);

/// The public `run_sweep`, but `cause_of` words each failure, since words are the reports' job.
[[nodiscard]] Sweep run_sweep(const GameType& game, std::span<const TestCase> tests,
                              const SweepGrid& grid, const SuiteOptions& options, Shard shard,
                              Warnings& warnings, std::string (*cause_of)(const TestResult&));

}  // namespace surefoot
