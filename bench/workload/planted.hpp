#pragma once

// Levels with planted traps and skips, for measuring what searches miss. A seed gives the same on
// every machine.

#include <cstdint>
#include <vector>

#include "surefoot/core/game.hpp"

namespace surefoot::workload {

/// What a run-up and one full jump can clear, to within a quarter of a pixel. Found by trying
/// every tick to jump on, from many starting points.
struct Reach {
  double wall = 0;
  double gap = 0;
};

[[nodiscard]] Reach measure_reach(const Params& params);

struct PlantedLevel {
  Setup setup{};
  /// The floors of the pits that are too deep to leave.
  std::vector<Rect> traps{};
  std::size_t sound_pits = 0;
  bool gate_can_be_skipped = false;
};

/// 3,000 by 700 px, under a random retune: pits, ledges and a lift, and at last a wall or a gap
/// before the goal. Each pit and that gate is `margin` px within the player's reach or beyond it.
[[nodiscard]] PlantedLevel generate_planted_level(std::uint64_t seed, double margin = 3);

}  // namespace surefoot::workload
