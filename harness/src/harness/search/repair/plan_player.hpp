// Playing a plan, a segment at a time, within a budget.
#pragma once

#include "harness/search/repair/plan.hpp"
#include "harness/search/search.hpp"

namespace surefoot::repairing {

/// One repair: its search, and what it is asked for.
struct RepairTask : Search {
  RepairTask(const GameType& type, const Setup& played_setup, std::span<const Expectation> wanted,
             const RepairOptions& options);

  std::span<const Expectation> intent;
  std::uint64_t min_slack;
  Goal goal;
  /// Those that the intent and the roles name.
  std::vector<std::size_t> columns;
  /// At the cursor's tick 0, where that is a checkpoint.
  std::optional<RunState> start{};
  /// The intent forbids something, so attempts are kept to be checked against that.
  bool has_limits = false;
};

/// The state in which a segment begins.
struct PlanPoint {
  std::size_t segment = 0;
  Cursor::Mark mark = Cursor::kStart;
  RunState state{};
};

/// It takes the task's cursor back to tick 0, so the points of an earlier player are void.
class PlanPlayer {
 public:
  /// It may spend `ticks` of the task's budget.
  PlanPlayer(RepairTask& task, Plan& plan, std::uint64_t ticks);

  [[nodiscard]] const RepairTask& task() const { return task_; }
  [[nodiscard]] Plan& plan() { return plan_; }
  [[nodiscard]] Cursor& cursor() { return task_.cursor; }
  [[nodiscard]] const PlanPoint& start() const { return start_; }
  /// Also reports progress.
  [[nodiscard]] bool exhausted() const;

  /// Plays the segment at `point`. Absent if that breaks the intent.
  [[nodiscard]] std::optional<PlanPoint> after(const PlanPoint& point);
  /// Plays from tick 0 towards that segment, and gives the last point that keeps the intent.
  [[nodiscard]] PlanPoint play_to(std::size_t segment);
  /// Whether the rest of the plan keeps the intent.
  [[nodiscard]] bool holds_from(const PlanPoint& point);
  /// The inputs of `segment`, as if it were `length` ticks long. Valid until the next call.
  [[nodiscard]] std::span<const Input> inputs_of(const Segment& segment, std::size_t length);

 private:
  bool play(const Segment& segment, RunState& state);

  RepairTask& task_;
  Plan& plan_;
  Budget budget_;
  PlanPoint start_;
  std::vector<Input> inputs_;
};

}  // namespace surefoot::repairing
