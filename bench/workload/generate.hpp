#pragma once

// What the benchmarks play. A seed gives the same map and inputs on every machine.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "surefoot/core/game.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot::workload {

inline constexpr double kTile = 16;

/// In tiles.
struct MapPlan {
  int columns = 256;
  int rows = 64;
  std::uint64_t seed = 1;
  /// So many ledges, spread over the lower storeys, travel sideways or up and down.
  int platforms = 0;
};

/// A closed room with storeys of ledges, each a jump above the last, and ramps on the floor and on
/// some ledges. Every solid is convex, and a run of tiles is one solid. The default plan has about
/// 2,000 solid tiles in about 230 solids.
[[nodiscard]] Level generate_level(const MapPlan& plan = {});

/// Running and jumping as a restless player would: each key is held or left for several ticks.
[[nodiscard]] std::vector<Input> generate_inputs(std::size_t ticks, std::uint64_t seed = 1);

/// The built-in game on `level`, with the default tuning.
[[nodiscard]] Setup default_setup(const Level& level);

}  // namespace surefoot::workload
