#pragma once

#include <deque>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/input.hpp"
#include "viewer/input/bindings.hpp"
#include "viewer/tick_clock.hpp"

namespace surefoot::viewer {

struct KeyEvent {
  Time time{};
  /// As in `Binding::keys` or `Binding::pad`.
  std::string key{};
  bool down = false;
  /// Of a stick's axis, from -1 to 1.
  double tilt = 0;
};

/// Turns key events into one input for each tick, by their times and not by when they arrive.
/// A binding changes at most once a tick, and further changes wait their turn: so a tap shorter
/// than a tick is held for one, and letting go and pressing again is always a new press.
/// A stick counts as it lies at the end of the tick.
class KeyQueue {
 public:
  explicit KeyQueue(std::span<const Binding> bindings);

  /// Events come in order of time. Unbound keys and a held key's repeats are ignored.
  void push(const KeyEvent& event);

  /// The input of the tick that ended at `tick_end`.
  [[nodiscard]] Input take(Time tick_end);

 private:
  struct Lane {
    Binding binding;
    std::set<std::string> keys_down{};
    /// When `held` is still to flip.
    std::deque<Time> changes{};
    bool held = false;
    /// Of an analog binding: the moves still to come, and where the last one left it.
    std::deque<KeyEvent> moves{};
    double tilt = 0;
  };

  std::vector<Lane> lanes_;
};

}  // namespace surefoot::viewer
