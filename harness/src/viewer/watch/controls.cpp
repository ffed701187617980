#include <fmt/core.h>

#include "viewer/watch/panels.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer::watch {
namespace {

/// `glyph` spells the picture: `<` and `>` are triangles, `|` is a bar and `*` a diamond.
bool icon_button(const char* glyph, const std::string& meaning, Colour colour = kText) {
  constexpr double kHalfHeight = 5.5;
  const auto width_of = [](char part) { return part == '|' ? 4.0 : 9.0; };
  ImGui::PushID(meaning.c_str());
  const bool pressed = ImGui::Button("##icon", {32, 0});
  ImGui::PopID();
  tooltip(meaning);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const double y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  double x = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
  for (const char part : std::string_view(glyph)) x -= width_of(part) / 2;
  for (const char part : std::string_view(glyph)) {
    const double next = x + width_of(part);
    const double top = y - kHalfHeight;
    const double bottom = y + kHalfHeight;
    if (part == '|') canvas.AddRectFilled(pixel({x + 1, top}), pixel({next - 1, bottom}), colour);
    if (part == '*') canvas.AddNgonFilled(pixel({(x + next) / 2, y}), 4, colour, 4);
    if (part == '>')
      canvas.AddTriangleFilled(pixel({x, top}), pixel({next, y}), pixel({x, bottom}), colour);
    if (part == '<')
      canvas.AddTriangleFilled(pixel({next, top}), pixel({next, bottom}), pixel({x, y}), colour);
    x = next;
  }
  ImGui::SameLine(0, 3);
  return pressed;
}

void show_speed(Transport& transport) {
  ImGui::SetNextItemWidth(74);
  if (ImGui::BeginCombo("##speed", fmt::format("{}x", transport.speed()).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (const double speed : Transport::kSpeeds) {
      if (!ImGui::Selectable(fmt::format("{}x", speed).c_str(), speed == transport.speed()))
        continue;
      while (transport.speed() != speed) transport.shift_speed(speed > transport.speed() ? 1 : -1);
    }
    ImGui::EndCombo();
  } else {
    tooltip("Speed (Up, Down)");
  }
}

}  // namespace

void handle_transport_keys(WatchModel& model, const Events& events) {
  Transport& transport = model.transport();
  if (events.pressed("Space")) transport.toggle();
  for (const std::string& key : events.strokes) {
    if (key == "Left") transport.step(-1);
    if (key == "Right") transport.step(1);
    if (key == "PageUp") transport.step(-transport.tick_rate());
    if (key == "PageDown") transport.step(transport.tick_rate());
    if (key == "Home") transport.seek(0);
    if (key == "End") transport.seek(transport.last());
    if (key == "Up") transport.shift_speed(1);
    if (key == "Down") transport.shift_speed(-1);
    if (key == ",") model.go_to_previous_event();
    if (key == ".") model.go_to_next_event();
    if (key == "D") model.go_to_divergence();
  }
}

void show_transport(WatchModel& model) {
  Transport& transport = model.transport();
  if (icon_button("|<<", "To the start (Home)")) transport.seek(0);
  if (icon_button("*<", "The event before (,)")) model.go_to_previous_event();
  ImGui::PushButtonRepeat(true);
  if (icon_button("<|", "One tick back (Left); a second (Page Up)")) transport.step(-1);
  ImGui::PopButtonRepeat();
  if (icon_button(transport.playing() ? "||" : ">", "Play or pause (Space)", kAccent)) {
    transport.toggle();
  }
  ImGui::PushButtonRepeat(true);
  if (icon_button("|>", "One tick on (Right); a second (Page Down)")) transport.step(1);
  ImGui::PopButtonRepeat();
  if (icon_button(">*", "The next event (.)")) model.go_to_next_event();
  if (icon_button(">>|", "To the end (End)")) transport.seek(transport.last());

  ImGui::SameLine(0, 12);
  show_speed(transport);

  ImGui::SameLine(0, 12);
  ImGui::BeginDisabled(model.divergences().empty());
  if (ImGui::Button("First divergence")) model.go_to_divergence();
  tooltip("Where the re-run or a ghost first differs; again for the next (D)");
  ImGui::EndDisabled();

  ImGui::SameLine(0, 14);
  label(format_time(transport.tick(), transport.tick_rate()), kText, Font::kBold);
  ImGui::SameLine(0, 10);
  label(fmt::format("tick {}", transport.tick()), kMuted);
}

}  // namespace surefoot::viewer::watch
