// Not for users to include: it serves surefoot's own code.
#pragma once

// The stored setup: the same bits?

#include <cstddef>
#include <span>
#include <vector>

#include "surefoot/harness/results.hpp"

namespace surefoot {

struct VerifyOptions {
  /// Also runs each replay a second time and, if the game has snapshots, rewinds and reruns it.
  bool rewind = false;
  /// The most threads to use, or 0 for one on each core. Results don't depend on it.
  std::size_t jobs = 0;
  /// Gathers `TestResult::footage`.
  bool film = false;
};

/// Runs each `TestCase::golden` on the setup stored in it, in constant memory. The results are in
/// the order of `replays`; one that can't be run gets `Verdict::kError`.
[[nodiscard]] std::vector<TestResult> verify_replays(const GameType& game,
                                                     std::span<const TestCase> replays,
                                                     const VerifyOptions& options = {});

}  // namespace surefoot
