#pragma once

// Parts of the command line's report that other reports share.

#include <string>
#include <string_view>

#include "surefoot/harness/report.hpp"

namespace surefoot {

/// One indented line.
[[nodiscard]] std::string describe_failure(const IntentFailure& failure);

/// The flags that give these overrides, each after a space.
[[nodiscard]] std::string override_words(const Recipe& overrides);

struct NextStep {
  /// `to try a repair`.
  std::string_view purpose;
  std::string command;
};

[[nodiscard]] NextStep next_step_for(const TestResult& result, const ReportOptions& options);

}  // namespace surefoot
