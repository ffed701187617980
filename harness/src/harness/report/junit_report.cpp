#include <fmt/core.h>

#include "harness/report/findings.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot {
namespace {

/// A parser would turn a bare tab or line feed into a space.
std::string attribute(std::string_view name, std::string_view value) {
  return fmt::format(R"( {}="{}")", name,
                     replace_all(replace_all(escape_xml(value), "\n", "&#10;"), "\t", "&#9;"));
}

std::string outcome_element(const TestResult& result, const ReportOptions& options) {
  if (result.verdict == Verdict::kIdentical && !result.updated) return "";
  const std::string account = escape_xml(full_account(result, options));
  if (passed(result, options.allow_drift)) return "<system-out>" + account + "</system-out>";
  return fmt::format("<{0}{1}{2}>{3}</{0}>",
                     result.verdict == Verdict::kError ? "error" : "failure",
                     attribute("type", verdict_name(result.verdict)),
                     attribute("message", brief_cause(result)), account);
}

std::string test_case(const TestResult& result, const std::string& suite,
                      const ReportOptions& options) {
  std::string tag = "    <testcase" + attribute("name", result.test.name) +
                    attribute("classname", suite) +
                    attribute("file", result.test.file().generic_string());
  if (const auto line = line_at_fault(result)) tag += attribute("line", std::to_string(*line));
  const std::string outcome = outcome_element(result, options);
  return outcome.empty() ? tag + "/>\n" : tag + ">\n      " + outcome + "\n    </testcase>\n";
}

}  // namespace

std::string results_junit(std::span<const TestResult> results, const ReportOptions& options) {
  const std::string suite =
      options.program + (options.question == Question::kTest ? ".test" : ".verify");
  std::string cases;
  std::size_t failures = 0;
  std::size_t errors = 0;
  for (const TestResult& result : results) {
    cases += test_case(result, suite, options);
    if (!passed(result, options.allow_drift))
      ++(result.verdict == Verdict::kError ? errors : failures);
  }
  const std::string totals =
      attribute("name", suite) +
      fmt::format(R"( tests="{}" failures="{}" errors="{}")", results.size(), failures, errors);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites{0}>\n  <testsuite{0} skipped=\"0\">\n{1}  </testsuite>\n</testsuites>\n",
      totals, cases);
}

}  // namespace surefoot
