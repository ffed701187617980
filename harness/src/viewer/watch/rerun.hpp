#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/run/compare/row_matcher.hpp"
#include "harness/run/cursor.hpp"
#include "surefoot/harness/results.hpp"
#include "viewer/watch/run.hpp"

namespace surefoot::viewer::watch {

/// Asked between batches of ticks: may the work go on in this frame?
using HasTime = std::function<bool()>;

/// A recording's inputs, played again on some setup a slice at a time and judged as `test` would.
/// The same instance draws the tick on screen, so there is never a second one.
class Rerun {
 public:
  /// `game` and `recording` must outlive it. It does nothing until `start`.
  Rerun(const GameType& game, const Recording& recording, std::vector<Expectation> intent);

  /// Begins again at tick 0. If the game refuses the setup, or throws later, that is the verdict.
  void start(const Setup& setup);
  /// Ends the instance, so that another may start.
  void stop() { cursor_.reset(); }

  /// Works towards the picture of `tick`, and then the verdict. A game without snapshots can only
  /// do one after the other: the verdict, with the picture if it lies on the way, or if
  /// `picture_only`, just that.
  void work(Tick tick, bool picture_only, const HasTime& has_time);

  /// The ticks that have been played so far.
  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] bool done() const { return done_; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Until `done`, only the divergence and the NaN are known.
  [[nodiscard]] const TestResult& result() const { return result_; }

  [[nodiscard]] const Drawing& level() const { return level_; }
  /// What moves, on the last tick that was reached for it.
  [[nodiscard]] const Drawing& picture() const { return picture_; }
  [[nodiscard]] bool shows(Tick tick) const { return shown_ == std::min(tick, last()); }

 private:
  [[nodiscard]] Tick last() const { return recording_.inputs.size(); }
  [[nodiscard]] Tick judged() const { return run_.trace.rows() - 1; }

  bool reach(Tick tick, const HasTime& has_time);
  void move_bookmark(Tick& bookmark);
  void take_rows(std::span<const double> rows);
  void conclude();
  void guarded(const std::function<void()>& work);

  const GameType& type_;
  const Recording& recording_;
  std::vector<Expectation> intent_;
  Tick checkpoint_gap_;

  Setup setup_;
  std::optional<Cursor> cursor_;
  /// The ticks that can be gone back to: the checkpoints, and the two bookmarks.
  std::map<Tick, Cursor::Mark> marks_;
  /// The picture and the verdict each keep their place, so that neither undoes the other's work.
  Tick picture_bookmark_ = 0;
  Tick verdict_bookmark_ = 0;

  Run run_;
  std::optional<RowMatcher> matcher_;
  std::optional<IntentChecker> checker_;
  TestResult result_;
  bool done_ = false;

  Drawing level_;
  Drawing picture_;
  std::optional<Tick> shown_;
};

}  // namespace surefoot::viewer::watch
