#include "viewer/theme.hpp"

#include <imgui.h>

namespace surefoot::viewer {
namespace {

void set_colours(ImGuiStyle& style) {
  const auto set = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set({ImGuiCol_Text}, kText);
  set({ImGuiCol_TextDisabled}, kMuted);
  set({ImGuiCol_WindowBg}, kPanel);
  set({ImGuiCol_PopupBg}, rgb(0x1B202C));
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg}, 0);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_Button,
       ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered,
       ImGuiCol_TableBorderLight, ImGuiCol_TabActive},
      kBorder);
  set({ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Tab, ImGuiCol_TableHeaderBg}, kWell);
  set({ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabHovered,
       ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive},
      rgb(0x3D4962));
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram}, kInfo);
  set({ImGuiCol_SliderGrabActive}, kAccent);
  set({ImGuiCol_TextSelectedBg}, faded(kInfo, 0.35));
}

}  // namespace

WithFont::WithFont(Font font) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
}

WithFont::~WithFont() { ImGui::PopFont(); }

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 5};
  style.WindowBorderSize = 0;
  style.FrameRounding = 4;
  style.PopupRounding = 6;
  style.GrabRounding = 2;
  style.GrabMinSize = 4;
  style.ScrollbarSize = 10;
  set_colours(style);
}

}  // namespace surefoot::viewer
