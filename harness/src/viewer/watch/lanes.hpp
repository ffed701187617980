#pragma once

// What the timeline shows: the ticks on which each input was held and each event happened.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"
#include "viewer/watch/transport.hpp"

namespace surefoot::viewer::watch {

/// The ticks from `first` up to, but without, `end`.
struct Stretch {
  Tick first = 0;
  Tick end = 0;

  friend bool operator==(const Stretch&, const Stretch&) = default;
};

struct Lane {
  std::string name{};
  /// In order, and never touching.
  std::vector<Stretch> stretches{};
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
[[nodiscard]] std::vector<Stretch> visible_stretches(const Lane& lane, Stretch view, Tick grain);

/// The nearest tick after or before `tick` on which a stretch of any of `lanes` starts.
[[nodiscard]] std::optional<Tick> next_start(std::span<const Lane> lanes, Tick tick);
[[nodiscard]] std::optional<Tick> previous_start(std::span<const Lane> lanes, Tick tick);

}  // namespace surefoot::viewer::watch
