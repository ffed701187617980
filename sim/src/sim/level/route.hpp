#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/sim/level.hpp"

namespace surefoot {

/// Where a moving platform is, as a function of the tick alone.
class Route {
 public:
  /// `solid.path` must not be empty.
  Route(const Solid& solid, double tick_rate);

  [[nodiscard]] Vec2 offset_at(std::uint64_t tick) const;

  /// The ticks of a round trip, or 0 if it stands still.
  [[nodiscard]] double period() const { return pace_ > 0 ? round_trip_ / pace_ : 0; }

 private:
  struct Leg {
    Vec2 from;
    Vec2 direction;
    double starts_at;
  };

  std::vector<Leg> legs_;
  double round_trip_ = 0;
  /// Pixels a tick.
  double pace_ = 0;
};

/// All that a moving solid ever covers.
[[nodiscard]] Rect envelope_of(const Solid& solid);

}  // namespace surefoot
