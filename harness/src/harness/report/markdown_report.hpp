#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "surefoot/harness/report.hpp"

namespace surefoot {

/// `results_markdown`, in at most `max_bytes`. Empty if not even the counts fit.
[[nodiscard]] std::string markdown_within(std::size_t max_bytes,
                                          std::span<const TestResult> results,
                                          const ReportOptions& options);

}  // namespace surefoot
