#pragma once

// What the panels and the stage agree on.

#include <imgui.h>

#include <array>
#include <cstddef>
#include <string>

#include "viewer/paint/canvas.hpp"
#include "viewer/theme.hpp"

namespace surefoot::viewer::watch {

inline constexpr Colour kRecorded = kInfo;
inline constexpr Colour kNow = kAccent;

[[nodiscard]] constexpr Colour ghost_colour(std::size_t index) {
  constexpr std::array kColours{kViolet, rgb(0x4FD8CF), rgb(0xF58FCB), rgb(0xC5DE6A),
                                rgb(0xC9CFDB)};
  return kColours.at(index % kColours.size());
}

/// Shows `text` while the pointer is on the last widget.
inline void tip(const std::string& text) {
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", text.c_str());
}

}  // namespace surefoot::viewer::watch
