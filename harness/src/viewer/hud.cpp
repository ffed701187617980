#include "viewer/hud.hpp"

#include <imgui.h>

#include "viewer/window.hpp"

namespace surefoot::viewer {
namespace {

constexpr float kMargin = 10;
constexpr float kBannerTop = 90;

/// `across` is 0 for the left edge and 1 for the right. Close it with `ImGui::End`.
void begin_overlay(const char* id, float across, float top) {
  const float room = ImGui::GetIO().DisplaySize.x - 2 * kMargin;
  ImGui::SetNextWindowPos({kMargin + across * room, top}, ImGuiCond_Always, {across, 0});
  ImGui::SetNextWindowBgAlpha(0.6F);
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_AlwaysAutoResize);
}

void show_key_row(const std::string& keys, const std::string& meaning) {
  ImGui::TableNextColumn();
  ImGui::TextUnformatted(keys.c_str());
  ImGui::TableNextColumn();
  ImGui::TextColored({0.65F, 0.7F, 0.8F, 1}, "%s", meaning.c_str());
}

}  // namespace

void show_status(const std::string& text) {
  begin_overlay("status", 0, kMargin);
  ImGui::TextUnformatted(text.c_str());
  ImGui::End();
}

void show_banner(const std::string& text) {
  begin_overlay("banner", 0.5F, kBannerTop);
  ImGui::SetWindowFontScale(2);
  ImGui::TextUnformatted(text.c_str());
  ImGui::End();
}

void show_keys(std::span<const Binding> bindings) {
  begin_overlay("keys", 1, kMargin);
  if (ImGui::BeginTable("keys", 2)) {
    for (const Binding& binding : bindings) {
      std::string keys;
      for (const std::string& key : binding.keys) {
        keys += (keys.empty() ? "" : ", ") + Window::key_label(key);
      }
      show_key_row(keys, binding.label);
    }
    show_key_row("Esc", "save and quit");
    ImGui::EndTable();
  }
  ImGui::End();
}

}  // namespace surefoot::viewer
