#pragma once

#include <algorithm>
#include <vector>

#include "surefoot/harness/intent.hpp"

namespace surefoot {

/// The order of `TestResult::failures`. Later failures often only follow from the first.
[[nodiscard]] inline std::vector<IntentFailure> earliest_first(
    std::vector<IntentFailure> failures) {
  std::ranges::stable_sort(failures, {}, &IntentFailure::tick);
  return failures;
}

}  // namespace surefoot
