#pragma once

// Checking a client against docs/protocol.md.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "harness/engines/projects.hpp"

namespace surefoot::conformance {

enum class Outcome : std::uint8_t { kPassed, kFailed, kSkipped };

struct CheckResult {
  std::string name{};
  /// The heading in docs/protocol.md.
  std::string section{};
  std::string expected{};
  Outcome outcome = Outcome::kPassed;
  /// What came, or why the check was skipped.
  std::string got{};
};

/// Runs every check on the game of the project that `folder` lies in. `level` may be empty. Throws
/// `Error` for what isn't the client's fault: a mistake in the settings, or a missing file.
[[nodiscard]] std::vector<CheckResult> check_client(const std::filesystem::path& folder,
                                                    const std::filesystem::path& level,
                                                    const WarningSink& warn);

[[nodiscard]] bool conforms(std::span<const CheckResult> results);

}  // namespace surefoot::conformance
