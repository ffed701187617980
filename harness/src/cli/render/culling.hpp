#pragma once

#include <span>
#include <vector>

#include "surefoot/core/drawing.hpp"

namespace surefoot::render {

/// For each of a camera's views, the figures whose bounds come within `margin` of it, in the order
/// in which they are drawn. Every figure must have a point.
[[nodiscard]] std::vector<std::vector<const Figure*>> figures_in_views(const Drawing& level,
                                                                       std::span<const Rect> views,
                                                                       double margin);

}  // namespace surefoot::render
