#pragma once

// The steps that `test` and `verify` share: play a run, and judge it by a replay.

#include <functional>
#include <optional>

#include "surefoot/harness/results.hpp"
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

/// What `run` returns or, if it throws, a result with `Verdict::kError`. A run opens its golden
/// more than once, so if someone else changes the test's files meanwhile, it starts again.
[[nodiscard]] TestResult result_or_error(const TestCase& test,
                                         const std::function<TestResult()>& run);

}  // namespace surefoot
