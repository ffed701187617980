#pragma once

// From the keyboard and gamepads to the input of each tick.

#include <cstddef>
#include <deque>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"
#include "surefoot/core/input.hpp"
#include "viewer/tick_clock.hpp"

namespace surefoot::viewer {

/// Keys that hold one button, or tilt one axis one way.
struct Binding {
  /// What the screen calls it: `jump`, `steer-`.
  std::string label{};
  /// Places on the keyboard, by their names on a US one: `Left`, `A`, `Space`.
  std::vector<std::string> keys{};
  /// The number of a button if `tilt` is 0, and otherwise of an axis.
  std::size_t control = 0;
  int tilt = 0;
  /// The same for a gamepad: `Pad a`, `Pad dpleft`, `Stick left`.
  std::vector<std::string> pad{};
  /// `Stick x` or `Stick y`, for an axis that follows it.
  std::string stick{};
};

/// Gives every button a key: the usual one for its name, or else the next that is free. Where a
/// game has no buttons for a pair of arrows, the pair tilts its first or second axis.
/// The stick tilts those axes, or ones named `x` and `y`; failing both, it holds the arrows'
/// buttons.
[[nodiscard]] std::vector<Binding> default_bindings(const GameInfo& game);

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
