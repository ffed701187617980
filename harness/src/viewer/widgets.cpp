#include "viewer/widgets.hpp"

#include <algorithm>

#include "viewer/fonts/atlas.hpp"

namespace surefoot::viewer {
namespace {

/// Without navigation, Space, Tab and the arrows are the game's whichever panel was clicked last.
constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                                    ImGuiWindowFlags_NoFocusOnAppearing;

void tinted_word(const std::string& text, Colour ink, Colour ground) {
  const float height = ImGui::GetFrameHeight();
  const WithFont font(Font::kSmall);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::CalcTextSize(drawable(text).c_str());
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled({corner.x, corner.y + 2}, {corner.x + size.x + 12, corner.y + height - 2},
                       ground, 4);
  canvas.AddText({corner.x + 6, corner.y + (height - size.y) / 2}, ink, drawable(text).c_str());
  ImGui::Dummy({size.x + 12, height});
}

}  // namespace

Rect screen_rect() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {0, 0, size.x, size.y};
}

Panel::Panel(const char* id, const Rect& place) {
  ImGui::SetNextWindowPos(pixel({place.left, place.top}));
  ImGui::SetNextWindowSize(pixel({std::max(place.width(), 1.0), std::max(place.height(), 1.0)}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  const ImGuiWindowFlags bar = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::Begin(
      id, nullptr,
      kFixed | ImGuiWindowFlags_NoBringToFrontOnFocus | (place.height() <= kBarHeight ? bar : 0));
  ImGui::PopStyleVar();
}

Panel::~Panel() { ImGui::End(); }

void label(const std::string& text, Colour colour, Font font) {
  const WithFont with(font);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(drawable(text).c_str());
  ImGui::PopStyleColor();
}

void paragraph(const std::string& text, Colour colour, Font font) {
  ImGui::PushTextWrapPos(0);
  label(text, colour, font);
  ImGui::PopTextWrapPos();
}

void tooltip(const std::string& text) {
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", drawable(text).c_str());
}

void badge(const std::string& text, Colour colour) {
  tinted_word(text, colour, faded(colour, 0.16));
}

void key_hint(const std::string& key, const std::string& meaning) {
  ImGui::BeginGroup();
  tinted_word(key, kText, kBorder);
  ImGui::SameLine(0, 0);
  tinted_word(meaning, kMuted, 0);
  ImGui::EndGroup();
}

void show_card(const char* id, const Rect& area, Vec2 anchor, Colour colour,
               const std::string& title, const std::string& text) {
  const Rect room = padded(area, -14);
  ImGui::SetNextWindowPos(
      pixel({room.left + anchor.x * room.width(), room.top + anchor.y * room.height()}),
      ImGuiCond_Always, pixel(anchor));
  ImGui::SetNextWindowBgAlpha(0.94F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_Border, faded(colour, 0.7));
  ImGui::Begin(id, nullptr, kFixed | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PushTextWrapPos(static_cast<float>(std::clamp(room.width() - 24, 100.0, 640.0)));
  if (!title.empty()) label(title, colour, Font::kBold);
  if (!text.empty()) label(text);
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

}  // namespace surefoot::viewer
