#pragma once

#include <span>
#include <string>

#include "surefoot/harness/results.hpp"

namespace surefoot {

/// An "error:" for each test that couldn't be run. Where a game in another process fails in the
/// same way in several, they share one, which lists the others.
[[nodiscard]] std::string format_errors(std::span<const TestResult> results);

}  // namespace surefoot
