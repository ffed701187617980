#pragma once

// All the ways in which one test failed, in order of time.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/harness/results.hpp"

namespace surefoot::html {

struct Failure {
  /// Markup: a few words for the test's one line, and all of it.
  std::string brief{};
  std::string full{};
  /// No repair of the intent would make the test pass.
  bool is_beyond_repair = false;
};

/// As `failures_in_order` has them. `number` is the test's place on the page.
[[nodiscard]] std::vector<Failure> failures_of(const TestResult& result, std::size_t number);

/// The first tick on which today's run is seen to fail, by its death too. Absent if its intent
/// holds.
[[nodiscard]] std::optional<std::uint64_t> first_failing_tick(const TestResult& result);

}  // namespace surefoot::html
