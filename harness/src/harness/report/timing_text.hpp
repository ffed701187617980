#pragma once

// Repairs and timing windows in words, for every report and command.

#include <cstddef>
#include <string>

#include "surefoot/harness/results.hpp"

namespace surefoot {

/// `first`, `tenth`, `21st`.
[[nodiscard]] std::string ordinal(std::size_t number);

/// `third jump: 7 ticks, now 2 (at tick 212)`. `number` counts from 1.
[[nodiscard]] std::string format_jump(const JumpReport& jump, std::size_t number);

[[nodiscard]] std::string format_impasse(const Impasse& impasse);

/// The lines about blame, the repair and the windows that shrank, indented.
[[nodiscard]] std::string describe_diagnosis(const TestResult& result);

}  // namespace surefoot
