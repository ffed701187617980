#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/run/compare/row_matcher.hpp"
#include "surefoot/harness/diff.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {

/// Tick 0, which has a row and no input.
[[nodiscard]] inline Batch opening_batch(std::span<const double> row) {
  return {.first_tick = 0, .rows = row};
}

/// Brings `summary` up to date with the next batch of its run.
void summarise(RunSummary& summary, const Roles& roles, std::span<const Field> fields,
               const Batch& batch);

/// Compares a run with a replay, batch by batch. It refers to all that it is given.
class Comparer {
 public:
  /// `place` names the replay. Throws `Error` there as `RowMatcher` does.
  Comparer(const GameInfo& game, const ReplayReader& expected, const ReplayHeader& actual,
           const std::vector<Field>& actual_fields, const std::string& place, GoneFields gone);

  /// The batches start on the same tick, and differ in length only where a run ends.
  void compare(const Batch& expected, const Batch& actual);

  [[nodiscard]] bool diverged() const { return diff_.divergence.has_value(); }
  [[nodiscard]] RunDiff finish();

 private:
  void compare_inputs(const Batch& expected, const Batch& actual);

  const Roles& roles_;
  const ReplayReader& expected_;
  std::string actual_build_;
  const Controls& actual_controls_;
  const std::vector<Field>& actual_fields_;
  RowMatcher matcher_;
  RunDiff diff_;
  /// The runs have had the same fields and rows so far, so one summary serves both.
  bool twins_ = false;
};

}  // namespace surefoot
