#pragma once

// Playing a plan, a segment at a time, within a budget.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/repair/plan.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot::repairing {

/// One repair: its givens, and what it has cost so far.
struct RepairTask {
  const GameType& game;
  const Setup& setup;
  std::span<const Expectation> intent;
  const RepairOptions& options;
  std::uint64_t ticks_spent = 0;

  [[nodiscard]] std::uint64_t ticks_left() const {
    return options.budget > ticks_spent ? options.budget - ticks_spent : 0;
  }
};

/// The state in which a segment begins.
struct Checkpoint {
  std::size_t segment = 0;
  Cursor::Mark mark = Cursor::kStart;
  RunState state{};
};

/// It holds an instance of the game, so only one may exist at a time.
class PlanPlayer {
 public:
  /// It may spend `allowance` ticks of the task's budget.
  PlanPlayer(RepairTask& task, Plan& plan, std::uint64_t allowance);
  PlanPlayer(const PlanPlayer&) = delete;
  PlanPlayer& operator=(const PlanPlayer&) = delete;
  ~PlanPlayer() { task_.ticks_spent += cursor_.ticks_spent(); }

  [[nodiscard]] const RepairTask& task() const { return task_; }
  [[nodiscard]] Plan& plan() { return plan_; }
  [[nodiscard]] Cursor& cursor() { return cursor_; }
  [[nodiscard]] const Goal& goal() const { return goal_; }
  [[nodiscard]] const Checkpoint& start() const { return start_; }

  /// Also reports progress.
  [[nodiscard]] bool exhausted() const;

  /// Plays the segment at `point`. Absent if that breaks the intent.
  [[nodiscard]] std::optional<Checkpoint> after(const Checkpoint& point);
  /// Whether the rest of the plan keeps the intent.
  [[nodiscard]] bool holds_from(const Checkpoint& point);

  /// From where the cursor is: moves it, and gives a row for each tick.
  std::span<const double> run(const Segment& segment, std::size_t length);
  void step(const Segment& segment, std::size_t length);

 private:
  bool play(const Segment& segment, RunState& state);

  RepairTask& task_;
  Plan& plan_;
  std::uint64_t allowance_;
  Cursor cursor_;
  Goal goal_;
  Checkpoint start_;
  std::vector<Input> inputs_;
};

}  // namespace surefoot::repairing
