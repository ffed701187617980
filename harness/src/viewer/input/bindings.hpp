#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"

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

}  // namespace surefoot::viewer
