#pragma once

#include <string>

#include "viewer/watch/lanes.hpp"

namespace surefoot::viewer::watch {

/// The ticks that the timeline has room for. Places are fractions of its width, and each tick has
/// an equal cell.
class TimeView {
 public:
  static constexpr double kFewestTicks = 16;

  /// Shows all of ticks 0 to `last`.
  explicit TimeView(Tick last) : whole_(static_cast<double>(last + 1)), length_(whole_) {}

  [[nodiscard]] Stretch ticks() const;
  [[nodiscard]] double length() const { return length_; }
  /// Of the start of a tick's cell.
  [[nodiscard]] double place_of(double tick) const { return (tick - first_) / length_; }
  /// Beyond either end of the run, that end.
  [[nodiscard]] Tick tick_at(double place) const;

  /// What is at `place` stays there.
  void zoom(double factor, double place);
  void scroll(double widths);
  /// Turns the page if `tick` is out of view.
  void reveal(Tick tick);

 private:
  double whole_;
  double first_ = 0;
  double length_;
};

/// The least round number of ticks, seconds or minutes that is at least `least` ticks.
[[nodiscard]] Tick ruler_step(double least, int tick_rate);

/// "1:07.50".
[[nodiscard]] std::string format_time(Tick tick, int tick_rate);

}  // namespace surefoot::viewer::watch
