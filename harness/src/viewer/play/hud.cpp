#include "viewer/play/hud.hpp"

#include <fmt/core.h>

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

struct Series {
  std::string name;
  Colour colour;
  std::vector<double> values{};
};

/// The newest value is at the right edge, and `capacity` of them span the width.
void draw_plot(const Rect& place, std::span<const Series> all, const char* unit,
               std::size_t capacity) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(pixel({place.left, place.top}), pixel({place.right, place.bottom}),
                     faded(kWell, 0.6), 5);
  double low = 0;
  double high = 0;
  for (const Series& series : all) {
    low = std::min(low, std::ranges::min(series.values));
    high = std::max(high, std::ranges::max(series.values));
  }
  const Rect area{place.left + 8, place.top + 27, place.right - 48, place.bottom - 9};
  const auto y_of = [&](double value) {
    return area.bottom - (value - low) / std::max(high - low, 1.0) * area.height();
  };
  list.AddLine(pixel({area.left, y_of(0)}), pixel({area.right, y_of(0)}), kBorder);

  const WithFont font(Font::kSmall);
  const auto write = [&](Vec2 at, Colour colour, const std::string& text) {
    list.AddText(pixel(at), colour, text.c_str());
  };
  write({area.right + 8, y_of(low) - 7}, kMuted, fmt::format("{:.0f}", low));
  if (high - low >= 1) write({area.right + 8, y_of(high) - 7}, kMuted, fmt::format("{:.0f}", high));

  Vec2 legend{area.left, place.top + 6};
  const double step = area.width() / static_cast<double>(capacity - 1);
  for (const Series& series : all) {
    double x = area.right - step * static_cast<double>(series.values.size());
    for (const double value : series.values) list.PathLineTo(pixel({x += step, y_of(value)}));
    list.PathStroke(series.colour, ImDrawFlags_None, 1.5F);
    write(legend, series.colour,
          fmt::format("{} {:.0f} {}", series.name, series.values.back(), unit));
    legend.x += 170;
  }
}

}  // namespace

Requests show_top_bar(const Rect& place, const PlayModel& model, std::uint64_t tick,
                      ViewOptions& options) {
  const Panel panel("top", place);
  const float buttons = static_cast<float>(place.width()) - kButtonsWidth - 12;
  // A long name stops short of the buttons.
  ImGui::PushClipRect({0, 0}, {buttons - 8, static_cast<float>(place.bottom)}, true);
  const bool recording = model.take() != nullptr;
  badge(recording ? "REC" : "TUNING", recording ? kBad : kAccent);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  label(model.takes().output().filename().string(), kText, Font::kBold);
  ImGui::SameLine(0, 14);
  label(fmt::format("take {}  ·  {}", model.takes().kept().size() + 1,
                    format_length(tick, model.tick_rate())),
        kMuted);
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

void show_plots(const Rect& place, const Scene& scene, double ground) {
  std::array speeds{Series{"speed across", kInfo}, Series{"speed up", kViolet}};
  Series height{"height", kAccent};
  for (const Pose& pose : scene.history()) {
    const Vec2 velocity = pose.velocity.value_or(Vec2{});
    speeds[0].values.push_back(std::abs(velocity.x));
    speeds[1].values.push_back(0 - velocity.y);
    height.values.push_back(pose.feet ? ground - pose.feet->y : 0);
  }
  const Panel panel("plots", place);
  const Rect room = padded(place, -8);
  const double middle = room.centre().x;
  draw_plot({room.left, room.top, middle - 4, room.bottom}, speeds, "px/s", scene.capacity());
  draw_plot({middle + 4, room.top, room.right, room.bottom}, {&height, 1}, "px", scene.capacity());
}

}  // namespace surefoot::viewer
