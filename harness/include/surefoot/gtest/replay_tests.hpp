#pragma once

// Golden tests as GoogleTest cases.

#include <gtest/gtest.h>

#include <filesystem>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/harness/discovery.hpp"

namespace surefoot {

/// Runs one test as the `test` command does, and fails with that command's report. It never writes.
[[nodiscard]] ::testing::AssertionResult replay_test_passes(const GameType& game,
                                                            const TestCase& test);

/// Registers the case `Replays.<name>` for each test under `paths`. Call it before `RUN_ALL_TESTS`.
/// In a name, all but letters, digits and `/` becomes `_`, so that filters and CTest can take it.
/// If a path has no test or can't be read, one case is registered that fails and says so. Warnings
/// about what was found go to stderr.
void register_replay_tests(const GameType& game, const std::vector<std::filesystem::path>& paths);

}  // namespace surefoot
