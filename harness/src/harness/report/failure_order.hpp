#pragma once

// The one order in which every report gives a test's failures.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/harness/results.hpp"

namespace surefoot {

/// One way in which a test failed.
struct FailureRef {
  enum class Kind : std::uint8_t { kNondeterminism, kNan, kDeath, kIntent, kSearch, kWindow };

  Kind kind = Kind::kIntent;
  std::uint64_t tick = 0;
  /// For the last three kinds: into the result's `failures`, `searches` or `jumps`.
  std::size_t index = 0;

  /// No repair of the intent would make the test pass.
  [[nodiscard]] bool is_beyond_repair() const {
    return kind != Kind::kDeath && kind != Kind::kIntent;
  }
};

/// Nondeterminism and NaN, which put the rest in doubt; then by tick, and within one by kind.
[[nodiscard]] std::vector<FailureRef> failures_in_order(const TestResult& result);

/// The tick on which the run died, if its intent fails and that isn't as recorded.
[[nodiscard]] std::optional<std::uint64_t> failing_death(const TestResult& result);

/// The same, if that was no later than its first failed expectation.
[[nodiscard]] std::optional<std::uint64_t> death_before_failure(const TestResult& result);

}  // namespace surefoot
