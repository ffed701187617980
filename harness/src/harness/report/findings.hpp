#pragma once

// What several reports say of a result, before any markup.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/report/failure_order.hpp"
#include "harness/suite/test_run.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot {

/// The jump that lost the largest share of its window; null if none shrank.
[[nodiscard]] const JumpReport* most_tightened(const TestResult& result);

/// The results that aren't simply identical: failures before passes, then by verdict, and then by
/// the largest share of its window that a jump lost.
[[nodiscard]] std::vector<const TestResult*> worst_first(std::span<const TestResult> results,
                                                         bool allow_drift);

/// The main cause, in a few words. Of several failures, it is the first in time.
[[nodiscard]] std::string brief_cause(const TestResult& result);

/// The command line's report, without colour and with the error.
[[nodiscard]] std::string full_account(const TestResult& result, ReportOptions options);

/// The line of `TestCase::file` that is at fault, if one is.
[[nodiscard]] std::optional<std::size_t> line_at_fault(const TestResult& result);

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

/// `third jump: 7 ticks, now 2 (at tick 212)`. `number` counts from 1.
[[nodiscard]] std::string format_jump(const JumpReport& jump, std::size_t number);

/// `health 3 -> 1, coins 4 -> 3`.
[[nodiscard]] std::string format_outcomes(std::span<const OutcomeChange> outcomes);

/// The lines about the windows that shrank or are too narrow, indented.
[[nodiscard]] std::string describe_windows(std::span<const JumpReport> jumps);

[[nodiscard]] std::string format_impasse(const Impasse& impasse);

/// The lines about blame, the repair and the windows that shrank, indented.
[[nodiscard]] std::string describe_diagnosis(const TestResult& result);

}  // namespace surefoot
