#pragma once

// What `test` can add to a verdict: the parameters to blame, a repair, and the timing windows.

#include "harness/suite/loaded_test.hpp"
#include "surefoot/harness/suite.hpp"

namespace surefoot {

/// Whether `diagnose` may have anything to add, which is worth knowing before loading the test.
[[nodiscard]] bool needs_diagnosis(const GameInfo& game, const TestResult& result,
                                   const SuiteOptions& options);

/// A repair makes the verdict `kRepaired`, and a window under `min_slack` makes it `kBroken`.
void diagnose(TestResult& result, const GameType& game, const Setup& today,
              const LoadedTest& loaded, const SuiteOptions& options);

}  // namespace surefoot
