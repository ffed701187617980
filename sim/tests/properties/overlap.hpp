#pragma once

// The judge of overlap. It shares no code with the mover.

#include "surefoot/sim/level.hpp"

namespace surefoot::testing {

struct Figure {
  double width = 0;
  double height = 0;
  bool capsule = false;
};

/// Whether the figure is more than `depth` px across the shape's outline, or wholly inside it.
[[nodiscard]] bool sinks_into(const Figure& figure, Vec2 feet, const Shape& shape, double depth);

/// How far a solid is from where the level puts it, after that many seconds.
[[nodiscard]] Vec2 offset_after(const Solid& solid, double seconds);

}  // namespace surefoot::testing
