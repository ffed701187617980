#pragma once

// What `test` and `verify` found, as plain data for any report.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/harness/command.hpp"
#include "surefoot/harness/diff.hpp"
#include "surefoot/harness/discovery.hpp"

namespace surefoot {

/// From best to worst.
enum class Verdict : std::uint8_t { kIdentical, kNew, kDrifted, kRepaired, kBroken, kError };

[[nodiscard]] std::string_view verdict_name(Verdict verdict);

/// Proof that one setup and one list of inputs gave two different runs.
struct Nondeterminism {
  /// `expected` is from the first run, `actual` from the rerun.
  Divergence divergence{};
  /// The tick of the snapshot last restored. Absent if a second run from a fresh game showed it.
  std::optional<std::uint64_t> rewound_to{};
};

struct TestResult {
  TestCase test{};
  Verdict verdict = Verdict::kError;
  /// The golden against today's run. Without a golden, only `actual` is filled in.
  RunDiff diff{};
  std::vector<IntentFailure> failures{};
  std::optional<Nondeterminism> nondeterminism{};
  /// The golden was written.
  bool updated = false;
  /// For `Verdict::kError`. It names a file.
  std::string error{};
};

[[nodiscard]] bool passed(const TestResult& result, bool allow_drift);

/// That of the worst result.
[[nodiscard]] Exit exit_for(std::span<const TestResult> results, bool allow_drift);

}  // namespace surefoot
