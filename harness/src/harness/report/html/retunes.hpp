#pragma once

#include <span>
#include <string>

#include "surefoot/harness/results.hpp"

namespace surefoot::html {

/// The section on what changed in the tuning, with the feel before and after; empty if nothing did.
/// Tests with the same changes are one group, and the largest group comes first.
[[nodiscard]] std::string retunes(std::span<const TestResult> results, const GameType& game);

}  // namespace surefoot::html
