#include "viewer/theme.hpp"

#include <imgui.h>

#include <array>
#include <filesystem>
#include <string>

namespace surefoot::viewer {
namespace {

struct Typeface {
  const char* folder;
  const char* regular;
  const char* bold;
};

/// Where Debian, Fedora, Arch and macOS keep a plain face, in order of preference.
constexpr auto kTypefaces = std::to_array<Typeface>({
    {"/usr/share/fonts/truetype/dejavu/", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/noto/", "NotoSans-Regular.ttf", "NotoSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/liberation/", "LiberationSans-Regular.ttf",
     "LiberationSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu-sans-fonts/", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/TTF/", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"/System/Library/Fonts/Supplemental/", "Arial.ttf", "Arial Bold.ttf"},
});

/// Latin, Greek, Cyrillic and punctuation.
constexpr auto kGlyphs = std::to_array<ImWchar>({0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2027, 0});

void add_font(bool bold, float size) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = size;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  for (const Typeface& face : kTypefaces) {
    const std::string path = std::string(face.folder) + (bold ? face.bold : face.regular);
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) continue;
    atlas.AddFontFromFileTTF(path.c_str(), size, &config, kGlyphs.data());
    return;
  }
  atlas.AddFontDefault(&config);
}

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

void apply_theme(float density) {
  // In the order of `Font`.
  add_font(false, 15 * density);
  add_font(false, 13 * density);
  add_font(true, 15 * density);
  ImGui::GetIO().FontGlobalScale = 1 / density;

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
