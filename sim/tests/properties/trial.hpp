#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "properties/overlap.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot::testing {

/// A trial as seeds. Each seed in a list adds one thing, whatever the others are, so dropping seeds
/// shrinks a failure to what causes it.
struct Recipe {
  /// The preset, the body, the room and the spawn.
  std::uint64_t basics = 0;
  std::vector<std::uint64_t> features{};
  std::vector<std::uint64_t> settings{};
  /// Each is an input, held for some ticks.
  std::vector<std::uint64_t> holds{};
};

/// A closed room with things in it, a clear spawn, a valid tuning and the input to play.
struct Trial {
  Level level{};
  /// The walls' inner faces lie within this.
  Rect room{};
  Params params{};
  Figure figure{};
  double tick_rate = 0;
  std::vector<Input> inputs{};
};

[[nodiscard]] Trial make_trial(const Recipe& recipe);

[[nodiscard]] Simulator start(const Level& level, const Params& params);

/// With every digit, so that a failure can be made into a scene test.
[[nodiscard]] std::string describe(const Trial& trial);
[[nodiscard]] std::string describe(const State& state);

}  // namespace surefoot::testing
