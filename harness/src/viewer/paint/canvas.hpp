#pragma once

// For the files that draw with Dear ImGui's own calls.

#include <imgui.h>

#include "surefoot/core/geometry.hpp"

namespace surefoot::viewer {

/// What lies behind every panel.
inline ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }

inline ImVec2 pixel(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

}  // namespace surefoot::viewer
