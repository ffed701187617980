#include "harness/report/conformance_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/report/counted.hpp"
#include "harness/report/json.hpp"

namespace surefoot {
namespace {

using conformance::CheckResult;
using CheckOutcome = conformance::Outcome;

const char* outcome_name(CheckOutcome outcome) {
  return std::array{"passed", "failed", "skipped"}.at(static_cast<std::size_t>(outcome));
}

std::string section_of(const CheckResult& result) { return "docs/protocol.md#" + result.section; }

}  // namespace

std::string conformance_text(std::span<const CheckResult> results) {
  std::string text;
  for (const CheckResult& result : results) {
    text += fmt::format("{:<8} {}", outcome_name(result.outcome), result.name);
    if (result.outcome == CheckOutcome::kSkipped) text += ": " + result.got;
    if (result.outcome == CheckOutcome::kFailed) {
      text += fmt::format("\n  expected: {}\n  got: {}\n  see: {}", result.expected, result.got,
                          section_of(result));
    }
    text += '\n';
  }
  const auto count = [&](CheckOutcome outcome) {
    return std::ranges::count(results, outcome, &CheckResult::outcome);
  };
  return text + fmt::format("{}: {} passed, {} failed, {} skipped\n",
                            counted(results.size(), "check"), count(CheckOutcome::kPassed),
                            count(CheckOutcome::kFailed), count(CheckOutcome::kSkipped));
}

std::string conformance_json(std::span<const CheckResult> results) {
  Json checks = Json::array();
  for (const CheckResult& result : results) {
    checks.push_back({{"name", result.name},
                      {"outcome", outcome_name(result.outcome)},
                      {"expected", result.expected},
                      {"got", result.outcome == CheckOutcome::kPassed ? Json() : Json(result.got)},
                      {"section", section_of(result)}});
  }
  return json_text({{"passed", conformance::conforms(results)}, {"checks", checks}});
}

}  // namespace surefoot
