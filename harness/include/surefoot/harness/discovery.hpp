// Not for users to include: `gtest/replay_tests.hpp` brings it.
#pragma once

// Finding tests, and naming them.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/error.hpp"

namespace surefoot {

struct TestCase {
  /// Its path under PATH without the extension. With several PATHs, it starts with its PATH.
  std::string name{};
  /// Empty for a replay alone.
  std::filesystem::path script{};
  /// The replay or, unless `has_golden`, where it would be written.
  std::filesystem::path golden{};
  bool has_golden = false;
  /// Why it can't be run, if its files alone show that.
  std::string problem{};

  /// The file that stands for the test on a command line.
  [[nodiscard]] const std::filesystem::path& file() const {
    return script.empty() ? golden : script;
  }
};

/// Every script and replay under `paths`, each once, sorted by name, but for hidden ones and for
/// scripts that are only input for `record`. Naming either file of a test finds both; a named file
/// that is no test gets a warning, as does a link to a folder. Throws `Error` if a path can't be
/// read, if a folder in `paths` has no test, or if there is none at all.
[[nodiscard]] std::vector<TestCase> find_tests(std::span<const std::filesystem::path> paths,
                                               Warnings& warnings);

/// As `find_tests`, but scripts are ignored, and a named file is a replay whatever its extension.
[[nodiscard]] std::vector<TestCase> find_replays(std::span<const std::filesystem::path> paths);
[[nodiscard]] std::vector<TestCase> find_replays(std::span<const std::filesystem::path> paths,
                                                 Warnings& warnings);

/// The tests whose names equal or match any of `globs`, where `*` matches `/` too; without globs,
/// all. Throws `Error` if one of them matches no test.
[[nodiscard]] std::vector<TestCase> filter_tests(std::vector<TestCase> tests,
                                                 std::span<const std::string> globs);

}  // namespace surefoot
