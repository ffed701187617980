#pragma once

// From a test's files and the overrides to today's setup.

#include <filesystem>
#include <memory>

#include "core/frozen_bytes.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/harness/sweep.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

/// The script's recipe if it names a level, and otherwise the golden's. One of the two may be null.
/// Throws `Error` if the script needs a `level` line.
[[nodiscard]] Recipe recipe_of_test(const TestCase& test, const Script* script,
                                    const ReplayHeader* golden);
/// The same, from the test's files.
[[nodiscard]] Recipe read_recipe(const GameInfo& game, const TestCase& test);

/// The header of today's run, with its level on loan from `options.files`. It leaves out the
/// overrides that this tuning has no key for, so that a suite may mix controllers.
class TodaysHeader {
 public:
  TodaysHeader(const GameType& game, const Recipe& recipe, const std::filesystem::path& folder,
               const SuiteOptions& options, Warnings& warnings);

  [[nodiscard]] const ReplayHeader& get() const { return header_; }

 private:
  ReplayHeader header_;
  std::unique_ptr<LentCopy> level_;
};

/// Throws `Error` for a key of `overrides` or `grid` that none of `tests` has in any row, since a
/// pass would then say nothing about it. Give it the tests of all shards.
void check_overrides_apply(const GameType& game, std::span<const TestCase> tests,
                           const Recipe& overrides, const SweepGrid& grid = {});

}  // namespace surefoot
