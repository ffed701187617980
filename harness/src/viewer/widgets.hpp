#pragma once

// The parts that panels are made of, in the present Dear ImGui frame. Rectangles are in the
// window's pixels, and all text is shown as it is.

#include <imgui.h>

#include <string>

#include "surefoot/core/geometry.hpp"
#include "viewer/theme.hpp"

namespace surefoot::viewer {

/// What lies behind every panel.
inline ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }

inline ImVec2 pixel(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

inline constexpr double kBarHeight = 40;
inline constexpr double kSidePanelWidth = 320;

/// The whole window.
[[nodiscard]] Rect screen_rect();

/// A fixed, opaque panel, which takes the widgets made while it lives.
class Panel {
 public:
  Panel(const char* id, const Rect& place);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();
};

void label(const std::string& text, Colour colour = kText, Font font = Font::kBody);

/// Wrapped at the panel's edge.
void paragraph(const std::string& text, Colour colour = kText, Font font = Font::kBody);

/// Shows `text` while the pointer is on the last widget.
void tooltip(const std::string& text);

/// A word on a tinted ground, as high as a button.
void badge(const std::string& text, Colour colour);

/// A key cap, and what it does.
void key_hint(const std::string& key, const std::string& meaning);

/// A card over the game. `anchor` places it in `area`: {0, 0} is the top left, {0.5, 1} the middle
/// of the bottom. Either text may be empty.
void show_card(const char* id, const Rect& area, Vec2 anchor, Colour colour,
               const std::string& title, const std::string& text);

}  // namespace surefoot::viewer
