#pragma once

#include "viewer/play/scene.hpp"

namespace surefoot::viewer {

inline constexpr double kPlotsHeight = 104;

/// A panel with the scene's recent speed and height, side by side. Height is above `ground`.
void show_plots(const Rect& place, const Scene& scene, double ground);

}  // namespace surefoot::viewer
