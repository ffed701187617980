#pragma once

#include <span>
#include <vector>

#include "surefoot/core/geometry.hpp"

namespace surefoot::viewer::watch {

/// The parts of `path` that may cross `view`, as lines with few points. Every point of the path in
/// view lies within `tolerance` of them. A point that isn't finite breaks the line.
[[nodiscard]] std::vector<std::vector<Vec2>> thin_path(std::span<const Vec2> path, const Rect& view,
                                                       double tolerance);

/// Leaves out each segment that crosses only squares of side `cell` that earlier ones did. An hour
/// in one room then costs no more to paint than the room has squares.
[[nodiscard]] std::vector<std::vector<Vec2>> without_overdraw(
    std::span<const std::vector<Vec2>> lines, const Rect& view, double cell);

}  // namespace surefoot::viewer::watch
