// Not for users to include: it serves surefoot's own code.
#pragma once

// Results for CI systems. In each, a name is only ever text, whatever bytes it holds.

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include "surefoot/harness/report.hpp"

namespace surefoot {

/// One `testcase` for each result, in their order. It keeps to the schema of Jenkins's xUnit
/// plug-in. A suite's time is the sum of its tests'.
[[nodiscard]] std::string results_junit(std::span<const TestResult> results,
                                        const ReportOptions& options);

/// GitHub takes comments of up to 65,536 characters. This leaves room for a few of the user's own.
inline constexpr std::size_t kMaxMarkdownBytes = 60'000;

/// A pull request's summary, worst first. It counts the results that don't fit.
[[nodiscard]] std::string results_markdown(std::span<const TestResult> results,
                                           const ReportOptions& options);

/// One page that needs no other file. Pictures and the feel of tunings come from
/// `TestResult::footage`; the feel is measured by playing `game`.
[[nodiscard]] std::string results_html(std::span<const TestResult> results,
                                       const ReportOptions& options, const GameType& game);

/// GitHub Actions commands, worst first: an error for each failure, and a warning for a change that
/// was allowed. A notice counts those that GitHub would drop. Files under `workspace`, the
/// repository's root, are named relative to it.
[[nodiscard]] std::string results_annotations(std::span<const TestResult> results,
                                              const ReportOptions& options,
                                              const std::filesystem::path& workspace);

}  // namespace surefoot
