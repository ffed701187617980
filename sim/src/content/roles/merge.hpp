#pragma once

// Few shapes from many tiles. No result depends on the order of its input, or on how that was cut.

#include <string>
#include <vector>

#include "surefoot/sim/level.hpp"

namespace surefoot {

/// Joins rectangles with the same top and bottom that touch or overlap.
[[nodiscard]] std::vector<Rect> merge_rows(std::vector<Rect> rects);

/// The same, for those with the same left and right.
[[nodiscard]] std::vector<Rect> merge_columns(std::vector<Rect> rects);

/// The area that `rects` cover, as the widest strips, with equal ones stacked. Lines are dropped.
/// Rectangles that cross can make far more, so this throws `Error` at `place` past a limit.
[[nodiscard]] std::vector<Rect> merge_area(std::vector<Rect> rects, const std::string& place);

/// The same outline from its least point; a polygon runs clockwise.
[[nodiscard]] Shape canonical(Shape shape);

/// Puts every list in an order that depends only on what it holds, and drops repeats. No shape
/// may be empty.
void sort_level(Level& level);

}  // namespace surefoot
