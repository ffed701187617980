#pragma once

// Random levels.

#include "properties/dice.hpp"
#include "properties/overlap.hpp"

namespace surefoot::testing {

struct Site {
  Rect room{};
  Figure figure{};
  /// The usual size of a thing.
  double unit = 0;
  /// What most coordinates are multiples of, as in a level editor; or 0.
  double grid = 0;
  /// One thing in this many moves.
  std::size_t things_per_platform = 0;
};

/// A few bodies wide and high, near the origin or at the limit of coordinates.
[[nodiscard]] Site any_site(const Figure& figure, Dice& dice);

/// Walls all round, and a spawn clear of them.
[[nodiscard]] Level empty_room(const Site& site, Dice& dice);

/// Adds a polygon, a line, a crease, some tiles, a ladder or the like, perhaps across the walls.
void add_feature(Level& level, const Site& site, Dice dice);

}  // namespace surefoot::testing
