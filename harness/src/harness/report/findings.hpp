#pragma once

// What the reports for CI say of a result, before any markup.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/report.hpp"

namespace surefoot {

/// The results that aren't simply identical: failures before passes, and then by verdict.
[[nodiscard]] std::vector<const TestResult*> worst_first(std::span<const TestResult> results,
                                                         bool allow_drift);

/// It was repaired, but by a new route, which every report must say.
[[nodiscard]] bool is_rerouted(const TestResult& result);

/// The main cause, in a few words.
[[nodiscard]] std::string brief_cause(const TestResult& result);

/// The command line's report, without colour and with the error.
[[nodiscard]] std::string full_account(const TestResult& result, ReportOptions options);

/// The line of `TestCase::file` that is at fault, if one is.
[[nodiscard]] std::optional<std::size_t> line_at_fault(const TestResult& result);

}  // namespace surefoot
