#pragma once

#include <memory>
#include <vector>

#include "bench/measurement.hpp"
#include "harness/engines/timed_session.hpp"

namespace surefoot {

/// Plays a run again and again on one game, and times it in slices. The clock is the wall's, which
/// every engine has, and which sees a tick that waits. Other programs can only add to it, and
/// seldom within a short slice, so each slice counts with its fastest pass.
class PassTimer {
 public:
  /// `game` and `measurement` must outlive it.
  PassTimer(const GameType& game, const Measurement& measurement, std::size_t slice_ticks);

  /// Going back to the start isn't timed.
  void play(std::size_t passes);
  /// Of one pass. There must have been one.
  [[nodiscard]] double seconds() const;
  /// The same, with nothing left out.
  [[nodiscard]] double mean_seconds() const { return total_ / static_cast<double>(passes_); }
  /// Whether the last pass ended as the measurement's own run did.
  [[nodiscard]] bool played_the_same() const;

 private:
  /// Of whole passes.
  void keep_fastest(std::span<const double> seconds);

  const Measurement& measurement_;
  std::unique_ptr<Session> session_;
  /// Null unless the game times itself.
  TimedSession* timed_;
  bool has_snapshots_;
  std::vector<Rollout> slices_;
  std::vector<double> fastest_;
  double total_ = 0;
  std::size_t passes_ = 0;
};

}  // namespace surefoot
