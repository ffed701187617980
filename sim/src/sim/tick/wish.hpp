#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "surefoot/sim/simulator.hpp"

namespace surefoot {

/// One tick's input, as the controllers read it.
class Wish {
 public:
  Wish() = default;
  Wish(Input input, std::uint32_t buttons_before)
      : x_(tilt(input.buttons, Simulator::kLeft, input.axes[Simulator::kX])),
        held_(input.buttons),
        changed_(input.buttons ^ buttons_before),
        stick_y_(input.axes[Simulator::kY]) {}

  /// From -1 to 1; y is down.
  [[nodiscard]] double x() const { return x_; }
  [[nodiscard]] double y() const { return tilt(held_, Simulator::kUp, stick_y_); }
  [[nodiscard]] Vec2 move() const { return {x(), y()}; }

  [[nodiscard]] bool holds(Simulator::Button button) const { return has(held_, button); }
  [[nodiscard]] bool changes(Simulator::Button button) const { return has(changed_, button); }
  [[nodiscard]] bool presses(Simulator::Button button) const {
    return has(changed_ & held_, button);
  }

 private:
  static bool has(std::uint32_t buttons, Simulator::Button button) {
    return (buttons & (1U << button)) != 0;
  }

  // `less` is the button for the negative direction, and the one after it is for the positive.
  static double tilt(std::uint32_t buttons, Simulator::Button less, std::int16_t stick) {
    static constexpr std::array<double, 4> kTilts{0, -1, 1, 0};
    const double keys = kTilts[(buttons >> less) & 3U];
    if (stick == 0) [[likely]]
      return keys;
    return std::clamp(keys + stick / double{kAxisScale}, -1.0, 1.0);
  }

  double x_ = 0;
  std::uint32_t held_ = 0;
  std::uint32_t changed_ = 0;
  std::int16_t stick_y_ = 0;
};

}  // namespace surefoot
