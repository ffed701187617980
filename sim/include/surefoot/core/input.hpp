// Not for users to include: `core/game.hpp` brings it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace surefoot {

inline constexpr std::size_t kMaxButtons = 32;
inline constexpr std::size_t kMaxAxes = 4;

/// Full tilt. A power of ten, so that an axis typed with up to four decimals is stored exactly.
inline constexpr int kAxisScale = 10'000;

/// What is held during one tick. Buttons and axes are numbered as `GameInfo` lists them, and
/// the numbers must be below `kMaxButtons` and `kMaxAxes`.
struct Input {
  std::uint32_t buttons = 0;
  std::array<std::int16_t, kMaxAxes> axes{};

  [[nodiscard]] constexpr bool held(std::size_t button) const {
    return ((buttons >> button) & 1U) != 0;
  }

  /// From -1 to 1.
  [[nodiscard]] constexpr double axis(std::size_t index) const {
    return axes[index] / double{kAxisScale};
  }

  constexpr void set_button(std::size_t button, bool down = true) {
    const std::uint32_t bit = 1U << button;
    buttons = down ? buttons | bit : buttons & ~bit;
  }

  /// Clamps `tilt` to -1..1 and rounds it to what a replay stores. NaN counts as 0.
  constexpr void set_axis(std::size_t index, double tilt) {
    double scaled = 0;
    if (tilt > 0) scaled = (tilt < 1 ? tilt : 1) * kAxisScale + 0.5;
    if (tilt < 0) scaled = (tilt > -1 ? tilt : -1) * kAxisScale - 0.5;
    axes[index] = static_cast<std::int16_t>(scaled);
  }

  friend constexpr bool operator==(const Input&, const Input&) = default;
};

}  // namespace surefoot
