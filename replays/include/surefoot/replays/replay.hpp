// Not for users to include: `replays/recorder.hpp` brings it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"
#include "surefoot/replays/recipe.hpp"
#include "surefoot/replays/trace.hpp"

namespace surefoot {

/// The longest replay or script: 100 hours.
[[nodiscard]] constexpr std::uint64_t max_ticks(int tick_rate) {
  return std::uint64_t{100} * 3600 * static_cast<std::uint64_t>(tick_rate);
}

/// The names that give an `Input` its meaning.
struct Controls {
  std::vector<std::string> buttons{};
  std::vector<std::string> axes{};

  friend bool operator==(const Controls&, const Controls&) = default;
};

[[nodiscard]] Controls controls_of(const GameInfo& game);

/// Renumbers inputs, by name. Throws `Error` at `place` if they use a control that `to` lacks.
void translate_inputs(std::span<Input> inputs, const Controls& from, const Controls& to,
                      const std::string& place);

/// What a replay says about its run, apart from the ticks.
struct ReplayHeader {
  std::string game{};
  int tick_rate = 60;
  Controls controls{};
  Setup setup{};
  Recipe recipe{};
  /// See `this_build`.
  std::string build{};
};

/// The version, compiler and architecture of this library: "surefoot 0.1.0, GCC 12.2.0, x86-64".
[[nodiscard]] std::string this_build();

/// The header for a run that this build is about to record.
[[nodiscard]] ReplayHeader make_header(const GameInfo& game, Setup setup, Recipe recipe = {});

/// A whole run in memory. `inputs[n - 1]` led to row n of the trace.
struct Replay {
  ReplayHeader header{};
  std::vector<Input> inputs{};
  Trace trace{};
};

}  // namespace surefoot
