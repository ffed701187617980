#include "viewer/play/hud.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "viewer/widgets.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer {
namespace {

constexpr float kButtonsWidth = 256;

void show_view_menu(ViewOptions& options) {
  if (ImGui::Button("View", {56, 0})) ImGui::OpenPopup("view");
  const ImVec2 corner = ImGui::GetItemRectMax();
  ImGui::SetNextWindowPos({corner.x, corner.y + 6}, ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("view", ImGuiWindowFlags_NoNav)) return;
  ImGui::Checkbox("Sound", &options.sound);
  ImGui::Checkbox("Dust", &options.dust);
  ImGui::Checkbox("Screen shake", &options.shake);
  ImGui::Separator();
  ImGui::Checkbox("Trail", &options.trail);
  ImGui::Checkbox("Jump arc", &options.arc);
  ImGui::Checkbox("Velocity", &options.overlays.velocity);
  ImGui::Checkbox("Contact normals", &options.overlays.contacts);
  ImGui::Checkbox("Animation and health", &options.overlays.state);
  ImGui::Checkbox("Plots", &options.plots);
  ImGui::EndPopup();
}

bool steers(const Binding& binding) { return binding.keys.size() > 1; }

}  // namespace

Requests show_top_bar(const Rect& place, const Status& status, ViewOptions& options) {
  const Panel panel("top", place);
  const float buttons = static_cast<float>(place.width()) - kButtonsWidth - 12;
  // A long name stops short of the buttons.
  ImGui::PushClipRect({0, 0}, {buttons - 8, static_cast<float>(place.bottom)}, true);
  badge(status.recording ? "REC" : "TUNING", status.recording ? kBad : kAccent);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  label(status.output, kText, Font::kBold);
  ImGui::SameLine(0, 14);
  label(fmt::format("take {}  ·  {}", status.take, status.length), kMuted);
  ImGui::PopClipRect();

  Requests requests;
  ImGui::SameLine(buttons);
  requests.restart = ImGui::Button("Restart", {74, 0});
  ImGui::SameLine();
  requests.save_test = ImGui::Button("Save as test", {110, 0});
  ImGui::SameLine();
  show_view_menu(options);
  return requests;
}

void show_keys(const Rect& place, std::span<const Binding> bindings) {
  const Panel panel("keys", place);
  const auto hint = [](const std::string& key, const std::string& meaning) {
    key_hint(key, meaning);
    ImGui::SameLine();
  };
  if (std::ranges::any_of(bindings, steers)) {
    std::string letters;
    for (const char* key : {"W", "A", "S", "D"}) letters += Window::key_label(key);
    hint("Arrows / " + letters, "move");
  }
  for (const Binding& binding : bindings) {
    if (binding.keys.size() == 1) hint(Window::key_label(binding.keys.front()), binding.label);
  }
  hint(Window::key_label("R"), "restart");
  hint("F5", "save as test");
  hint("F6", "save tuning");
  hint("Tab", "panels");
  hint("Esc", "save and leave");
}

void follow_wheel(ViewOptions& options) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) return;
  options.zoom = std::clamp(options.zoom * std::pow(1.15, io.MouseWheel), 1.0 / 16, 8.0);
}

}  // namespace surefoot::viewer
