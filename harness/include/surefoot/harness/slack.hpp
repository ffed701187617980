// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// How much room for error each jump of a run has.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/harness/progress.hpp"

namespace surefoot {

/// Absolute ticks, inclusive.
struct TimingWindow {
  std::uint64_t earliest = 0;
  std::uint64_t latest = 0;

  [[nodiscard]] std::uint64_t ticks() const { return latest - earliest + 1; }

  friend bool operator==(const TimingWindow&, const TimingWindow&) = default;
};

struct Jump {
  /// The first on which the button is held.
  std::uint64_t tick = 0;
  /// Absent if the jump, as it was pressed, neither lands alive nor finishes.
  std::optional<TimingWindow> window{};

  friend bool operator==(const Jump&, const Jump&) = default;
};

/// Whether the game names its position, its on-the-ground flag and its jump button.
[[nodiscard]] bool has_jump_roles(const GameInfo& game);

/// For each press of the jump button that takes off: the unbroken range of ticks around it at which
/// that press, moved with its release and with all else the same, still takes off and lands alive
/// on the same stretch of ground, or finishes. A press never joins its neighbours. Throws `Error`
/// unless `has_jump_roles`.
[[nodiscard]] std::vector<Jump> measure_slack(const GameType& game, const Setup& setup,
                                              std::span<const Input> inputs,
                                              const Progress& progress = {});

}  // namespace surefoot
