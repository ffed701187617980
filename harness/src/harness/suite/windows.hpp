#pragma once

// Today's timing windows beside the recorded run's.

#include <vector>

#include "harness/suite/loaded_test.hpp"
#include "surefoot/harness/suite.hpp"

namespace surefoot {

/// One for each press of today's run or, if `repair` isn't null, of that. It heeds the `button`,
/// `min_slack` and `max_tightening` of `options`.
[[nodiscard]] std::vector<JumpReport> compare_windows(const GameType& game, const Setup& today,
                                                      const LoadedTest& loaded,
                                                      const Repair* repair,
                                                      const SuiteOptions& options);

}  // namespace surefoot
