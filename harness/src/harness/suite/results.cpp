#include "surefoot/harness/results.hpp"

#include <algorithm>
#include <array>

#include "harness/suite/test_run.hpp"

namespace surefoot {

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 6> kNames{"identical", "new",    "drifted",
                                                   "repaired",  "broken", "error"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

bool passed(const TestResult& result, bool allow_drift) {
  return result.verdict == Verdict::kIdentical || result.updated ||
         (allow_drift &&
          (result.verdict == Verdict::kDrifted || result.verdict == Verdict::kRepaired));
}

bool is_rerouted(const TestResult& result) {
  return result.verdict == Verdict::kRepaired && result.repair && result.repair->rerouted();
}

bool is_notable(const TestResult& result) {
  return result.verdict != Verdict::kIdentical || result.updated || !result.searches.empty() ||
         std::ranges::any_of(result.jumps, &JumpReport::shrank);
}

Exit exit_for(std::span<const TestResult> results, bool allow_drift) {
  Exit exit = Exit::kOk;
  for (const TestResult& result : results) {
    if (result.verdict == Verdict::kError) return Exit::kBadInput;
    if (!passed(result, allow_drift)) exit = Exit::kNo;
  }
  return exit;
}

}  // namespace surefoot
