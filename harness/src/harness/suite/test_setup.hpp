#pragma once

// From a test's files and the overrides to today's setup.

#include <filesystem>
#include <memory>

#include "surefoot/harness/discovery.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

/// The script's recipe if it names a level, and otherwise the golden's. One of the two may be null.
/// Throws `Error` if the script needs a `level` line.
[[nodiscard]] Recipe recipe_of_test(const TestCase& test, const Script* script,
                                    const ReplayHeader* golden);
/// The same, from the test's files.
[[nodiscard]] Recipe read_recipe(const GameInfo& game, const TestCase& test);

/// Whether only some tunings have the setting's key, and the one with the keys `known` doesn't.
[[nodiscard]] bool is_foreign(const GameInfo& game, const Setting& setting, const Params& known);

/// Keys that tell, through `is_foreign`, which of the overrides apply to a test.
[[nodiscard]] Params keys_of_test(const GameType& game, const Recipe& recipe,
                                  const std::filesystem::path& folder, const Recipe& overrides,
                                  const std::shared_ptr<FileCache>& files);

/// Leaves out the overrides that this tuning has no key for, so that a suite may mix controllers.
[[nodiscard]] Prepared load_for_test(const GameType& game, const Recipe& recipe,
                                     const std::filesystem::path& folder, Recipe overrides,
                                     const std::shared_ptr<FileCache>& files, Warnings& warnings);

}  // namespace surefoot
