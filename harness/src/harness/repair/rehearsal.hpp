#pragma once

// Playing a plan, a phrase at a time, within a budget.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/repair/plan.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot::repairing {

/// One repair: its givens, and what it has cost so far.
struct Job {
  const GameType& game;
  const Setup& setup;
  std::span<const Expectation> intent;
  const RepairOptions& options;
  std::uint64_t ticks_spent = 0;

  [[nodiscard]] std::uint64_t ticks_left() const {
    return options.budget > ticks_spent ? options.budget - ticks_spent : 0;
  }
};

/// The state in which a phrase begins.
struct Point {
  std::size_t phrase = 0;
  Cursor::Mark mark = Cursor::kStart;
  Standing standing{};
};

/// It holds an instance of the game, so only one may exist at a time.
class Rehearsal {
 public:
  /// It may spend `allowance` ticks of the job's budget.
  Rehearsal(Job& job, Plan& plan, std::uint64_t allowance);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() { job_.ticks_spent += cursor_.ticks_spent(); }

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] Plan& plan() { return plan_; }
  [[nodiscard]] Cursor& cursor() { return cursor_; }
  [[nodiscard]] const Referee& referee() const { return referee_; }
  [[nodiscard]] const Point& start() const { return start_; }

  /// Also reports progress.
  [[nodiscard]] bool exhausted() const;

  /// Plays the phrase at `point`. Absent if that breaks the intent.
  [[nodiscard]] std::optional<Point> after(const Point& point);
  /// Whether the rest of the plan keeps the intent.
  [[nodiscard]] bool holds_from(const Point& point);

  /// From where the cursor is: moves it, and gives a row for each tick.
  std::span<const double> run(const Phrase& phrase, std::size_t length);
  void step(const Phrase& phrase, std::size_t length);

 private:
  bool play(const Phrase& phrase, Standing& standing);

  Job& job_;
  Plan& plan_;
  std::uint64_t allowance_;
  Cursor cursor_;
  Referee referee_;
  Point start_;
  std::vector<Input> inputs_;
};

}  // namespace surefoot::repairing
