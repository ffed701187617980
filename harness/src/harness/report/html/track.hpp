#pragma once

// A point that moves over time, in few numbers.

#include <cstdint>
#include <vector>

#include "surefoot/core/geometry.hpp"

namespace surefoot::html {

struct Waypoint {
  std::uint64_t tick = 0;
  Vec2 position{};
};

/// In the order of their ticks. Between two, the point moves at a steady speed.
using Track = std::vector<Waypoint>;

/// Inclusive.
struct TickRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  [[nodiscard]] bool holds(std::uint64_t tick) const { return first <= tick && tick <= last; }
};

/// Standing still adds nothing to the track, and nor does a position that isn't finite.
void extend(Track& track, Waypoint next);

/// Fewer waypoints, which give the position on every tick to within `tolerance`.
[[nodiscard]] Track simplified(const Track& track, double tolerance);

/// Beyond either end, that end. `track` must not be empty.
[[nodiscard]] Vec2 position_at(const Track& track, std::uint64_t tick);

[[nodiscard]] std::vector<Vec2> positions_during(const Track& track, TickRange range);

}  // namespace surefoot::html
