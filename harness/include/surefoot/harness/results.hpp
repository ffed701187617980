// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// What `test` and `verify` found, as plain data for any report.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/harness/command.hpp"
#include "surefoot/harness/diff.hpp"
#include "surefoot/harness/discovery.hpp"
#include "surefoot/harness/repair.hpp"
#include "surefoot/harness/slack.hpp"

namespace surefoot {

namespace html {
/// Opaque.
struct Footage;
}  // namespace html

/// Opaque.
struct SearchReport;

/// From best to worst.
enum class Verdict : std::uint8_t { kIdentical, kNew, kDrifted, kRepaired, kBroken, kError };

[[nodiscard]] std::string_view verdict_name(Verdict verdict);

/// Proof that one setup and one list of inputs gave two different runs.
struct Nondeterminism {
  /// `expected` is from the first run, `actual` from the rerun.
  Divergence divergence{};
  /// The tick of the snapshot last restored. Absent if a second run from a fresh game showed it.
  std::optional<std::uint64_t> rewound_to{};
  /// What the game can tell of the cause and the remedy, in sentences.
  std::vector<std::string> hints{};
};

/// A jump of today's run or, if that was repaired, of the repaired one.
struct JumpReport {
  Jump now{};
  /// The window of the same press on the golden's setup.
  std::optional<TimingWindow> before{};
  /// Under `SuiteOptions::min_slack`.
  bool too_narrow = false;
  /// It shrank by more than `SuiteOptions::max_tightening`.
  bool too_tight = false;
  /// Of the same press in the recorded run, by which reports name it. Absent if a repair added it.
  std::optional<std::uint64_t> recorded_tick{};
  /// Empty for the jump button, unless that was asked for by name.
  std::string button{};
  /// The window would go on, but the run ends. Its length then says nothing of the game.
  bool cut_by_the_end = false;

  [[nodiscard]] bool shrank() const {
    return before && !cut_by_the_end && (!now.window || now.window->ticks() < before->ticks());
  }
};

struct TestResult {
  TestCase test{};
  Verdict verdict = Verdict::kError;
  /// The golden against today's run. Without a golden, only `actual` is filled in.
  RunDiff diff{};
  /// Earliest first. Those of one tick are in the order of their lines, before any inferred.
  std::vector<IntentFailure> failures{};
  std::optional<Nondeterminism> nondeterminism{};
  /// Present if several parameters changed and the intent failed: those that break it alone.
  std::optional<std::vector<ValueChange>> culprits{};
  /// Present if one was tried.
  std::optional<Repair> repair{};
  /// Empty unless windows were measured.
  std::vector<JumpReport> jumps{};
  /// What `results_html` draws. Null unless the run was asked to `film`.
  std::shared_ptr<const html::Footage> footage{};
  /// The golden was written, and a repaired test's script.
  bool updated = false;
  /// For `Verdict::kError`. It names a file.
  std::string error{};
  /// False if its script says `repair no`, or what it calls unreachable was reached.
  bool repairable = true;
  /// What its `expect` lines that search have found.
  std::vector<std::shared_ptr<const SearchReport>> searches{};
  /// How long it took, by the clock. Only JUnit shows it, so that other reports repeat exactly.
  double seconds = 0;
};

[[nodiscard]] bool passed(const TestResult& result, bool allow_drift);

/// False for an identical run with nothing more to say.
[[nodiscard]] bool is_notable(const TestResult& result);

/// That of the worst result.
[[nodiscard]] Exit exit_for(std::span<const TestResult> results, bool allow_drift);

}  // namespace surefoot
