#pragma once

// What the timeline shows: the ticks on which each input was held and each event happened, and the
// range of ticks in view.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"
#include "viewer/watch/transport.hpp"

namespace surefoot::viewer::watch {

/// The ticks from `first` up to, but without, `end`.
struct Interval {
  Tick first = 0;
  Tick end = 0;

  friend bool operator==(const Interval&, const Interval&) = default;
};

struct Lane {
  std::string name{};
  /// In order, and never touching.
  std::vector<Interval> intervals{};
};

/// One for each button, and for each way that an axis tilts. An input is shown on the tick that it
/// led to.
[[nodiscard]] std::vector<Lane> input_lanes(const GameInfo& game, std::span<const Input> inputs);

/// Lanes for the on-the-floor, dead and finished roles, and for each member of each set field.
class EventLanes {
 public:
  EventLanes() = default;
  EventLanes(const Roles& roles, std::span<const Field> fields);

  /// Takes whole rows, in order.
  void observe(Tick first_tick, std::span<const double> rows);

  [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }

 private:
  /// Bit i of the column belongs to lane `first_lane + i`.
  struct Source {
    std::size_t column;
    std::size_t first_lane;
    std::size_t bits;
  };

  std::size_t width_ = 1;
  std::vector<Source> sources_;
  std::vector<Lane> lanes_;
};

/// The parts of `lane` within `view`, with gaps of fewer than `grain` ticks closed. Nothing is
/// dropped, however short. With a pixel for `grain`, the work depends on the width and not the run.
[[nodiscard]] std::vector<Interval> visible_intervals(const Lane& lane, Interval view, Tick grain);

/// The nearest tick after or before `tick` on which an interval of any of `lanes` starts.
[[nodiscard]] std::optional<Tick> next_start(std::span<const Lane> lanes, Tick tick);
[[nodiscard]] std::optional<Tick> previous_start(std::span<const Lane> lanes, Tick tick);

/// The ticks that the timeline has room for. Places are fractions of its width, and each tick has
/// an equal cell.
class TimeView {
 public:
  static constexpr double kFewestTicks = 16;

  /// Shows all of ticks 0 to `last`.
  explicit TimeView(Tick last) : whole_(static_cast<double>(last + 1)), length_(whole_) {}

  [[nodiscard]] Interval ticks() const;
  [[nodiscard]] double length() const { return length_; }
  /// Where a tick's cell starts.
  [[nodiscard]] double place_of(double tick) const { return (tick - first_) / length_; }
  /// A place beyond either end of the run gives that end.
  [[nodiscard]] Tick tick_at(double place) const;

  /// What is at `place` stays there.
  void zoom(double factor, double place);
  void scroll(double widths);
  /// Scrolls by most of a width if `tick` is out of view.
  void reveal(Tick tick);

 private:
  double whole_;
  double first_ = 0;
  double length_;
};

/// The least round number of ticks, seconds or minutes that is at least `least` ticks.
[[nodiscard]] Tick ruler_step(double least, int tick_rate);

}  // namespace surefoot::viewer::watch
