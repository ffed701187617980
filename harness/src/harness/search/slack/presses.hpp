#pragma once

// The timing windows of any button, with what it takes to compare those of two runs.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/slack.hpp"

namespace surefoot {

struct MeasuredPress {
  Jump press{};
  /// Where it is made, and where what it starts comes to an end.
  Vec2 position{};
  std::optional<Vec2> landing{};
  /// How often the run has died before it.
  std::size_t deaths = 0;
  /// Its window would go on, but the run ends.
  bool cut_by_the_end = false;
  /// It does nothing, as a jump does that the game swallows.
  bool is_idle = false;
};

/// The number of the button that `--button` names or, for an empty name, of the jump button. Throws
/// `Error` if there is none, or the game lacks a role that windows need.
[[nodiscard]] std::size_t button_to_measure(const GameInfo& game, const std::string& name);

/// As `measure_slack`, but with the idle presses too. A press of another button than the jump
/// counts if it changes anything. It works where the run then comes to stand alive on the same
/// ground, with the same health and the like.
[[nodiscard]] std::vector<MeasuredPress> measure_presses(const GameType& game, const Setup& setup,
                                                         std::span<const Input> inputs,
                                                         std::size_t button,
                                                         const Progress& progress = {});

[[nodiscard]] std::vector<Jump> without_idle_presses(std::span<const MeasuredPress> presses);

}  // namespace surefoot
