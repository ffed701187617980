// Not for users to include: it serves surefoot's own code.
#pragma once

// Results as text for people, and as JSON for programs.

#include <cstdint>
#include <span>
#include <string>

#include "surefoot/harness/results.hpp"

namespace surefoot {

enum class Question : std::uint8_t { kTest, kVerify };

/// How the results came about, and how to show them.
struct ReportOptions {
  Question question = Question::kTest;
  /// These three go into the commands that a report suggests.
  std::string program = "surefoot";
  Recipe overrides{};
  std::uint64_t min_slack = 0;
  bool allow_drift = false;
  bool colour = false;
  /// Other flags of the run that the commands which a report suggests must repeat.
  std::string more_flags{};
};

/// A headline, what differs, and what to run next. It leaves out `TestResult::error`, which belongs
/// on stderr.
[[nodiscard]] std::string format_result(const TestResult& result, const ReportOptions& options);

/// One line that counts the verdicts.
[[nodiscard]] std::string format_summary(std::span<const TestResult> results,
                                         const ReportOptions& options);

/// Every result that isn't simply identical, and then the counts.
[[nodiscard]] std::string format_results(std::span<const TestResult> results,
                                         const ReportOptions& options);

[[nodiscard]] std::string format_diff(const RunDiff& diff, const std::string& expected_name,
                                      const std::string& actual_name);

/// One JSON document each. Bytes that aren't UTF-8 become U+FFFD.
[[nodiscard]] std::string results_json(std::span<const TestResult> results, bool allow_drift);
[[nodiscard]] std::string diff_json(const RunDiff& diff);
[[nodiscard]] std::string repair_json(const Repair& repair);
[[nodiscard]] std::string slack_json(std::span<const Jump> jumps);

}  // namespace surefoot
