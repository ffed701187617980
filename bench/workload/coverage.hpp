#pragma once

// Evidence that a timed character plays the map, and isn't stuck in a wall or falling for ever.

#include <cmath>
#include <cstddef>
#include <set>
#include <span>
#include <utility>

#include "surefoot/sim/simulator.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {

struct Coverage {
  /// The different tiles that the feet were in.
  std::size_t tiles_visited = 0;
  bool left_the_map = false;
};

inline Vec2 feet_of(const Simulator& simulator) { return simulator.save().body.position; }

template <class Baseline>
Vec2 feet_of(const Baseline& baseline) {
  return baseline.feet();
}

template <class Character>
[[nodiscard]] Coverage measure_coverage(Character& character, std::span<const Input> inputs,
                                        const MapPlan& plan = {}) {
  const Rect map{0, 0, plan.columns * kTile, plan.rows * kTile};
  std::set<std::pair<double, double>> tiles;
  for (const Input& input : inputs) {
    character.step(input);
    const Vec2 feet = feet_of(character);
    if (!contains(map, Rect::spanning(feet, feet))) return {tiles.size(), true};
    tiles.emplace(std::floor(feet.x / kTile), std::floor(feet.y / kTile));
  }
  return {tiles.size(), false};
}

}  // namespace surefoot::workload
