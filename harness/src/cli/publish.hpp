#pragma once

// Where results go: the terminal, report files and annotations.

#include <span>
#include <string>
#include <vector>

#include "harness/commands/outputs.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot {

/// `options`, and `--json` and those that name report files.
[[nodiscard]] std::vector<Option> with_reports(std::vector<Option> options);

/// Whether any report file is asked for.
[[nodiscard]] bool writes_reports(const Arguments& arguments);

/// Claims each report's file. Throws `Error` if one is a file that one of `tests` names.
[[nodiscard]] std::vector<ClaimedOutput> claim_reports(const Arguments& arguments,
                                                       const GameType& game,
                                                       std::span<const TestCase> tests,
                                                       const Recipe& overrides);

/// Prints the results, writes the reports that were asked for, and returns the exit code.
Exit publish(std::span<const TestResult> results, const Warnings& warnings, ReportOptions options,
             const Arguments& arguments, Context& context);

/// Prints to stdout and stderr. On GitHub Actions, no test's name can pass for a workflow command.
void print_inert(Context& context, const std::string& results, const Warnings& warnings,
                 const std::string& errors, bool as_json);

/// Says that a replay was written, as `verb` ("Recorded") or, with `--json`, as a document.
void report_written(const Arguments& arguments, Context& context, const char* verb,
                    std::uint64_t ticks, int tick_rate);

}  // namespace surefoot
