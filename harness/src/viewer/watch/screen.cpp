#include "viewer/watch/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "viewer/watch/controls.hpp"
#include "viewer/watch/style.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer::watch {
namespace {

constexpr double kInspectorWidth = 264;
/// The transport's line, and the panel's margins.
constexpr double kTransportHeight = 56;
constexpr double kTransportWidth = 660;
constexpr double kMostTimelineShare = 0.42;
constexpr double kZoomPerKey = 1.5;
/// Of each frame, for the re-run. It leaves time to draw at 60 frames a second.
constexpr std::chrono::milliseconds kSlice{10};

Colour colour_of(Verdict verdict) {
  if (verdict == Verdict::kIdentical) return kGood;
  return verdict == Verdict::kDrifted ? kAccent : kBad;
}

std::string status_of(const Rerun& rerun) {
  return rerun.done() ? std::string(verdict_name(rerun.result().verdict)) : "running";
}

}  // namespace

std::string Screen::title() const {
  const Transport& transport = session_.transport();
  return fmt::format("{}, {}: {}", session_.recording().file.filename().string(),
                     transport.playing() ? "playing" : fmt::format("tick {}", transport.tick()),
                     status_of(session_.rerun()));
}

void Screen::obey_keys(const Events& events) {
  if (!events.strokes.empty()) error_.clear();
  obey_transport_keys(session_, events);
  if (events.pressed("R")) session_.restore_recorded();
  if (events.pressed("F6")) tuning_.save();
  if (events.pressed("F")) {
    const bool following = stage_.framing() == Stage::Framing::kFollow;
    stage_.frame(following ? Stage::Framing::kWholePath : Stage::Framing::kFollow);
  }
  if (events.repeated("=")) stage_.zoom(kZoomPerKey);
  if (events.repeated("-")) stage_.zoom(1 / kZoomPerKey);
  if (events.repeated("]")) timeline_.zoom(kZoomPerKey);
  if (events.repeated("[")) timeline_.zoom(1 / kZoomPerKey);
}

void Screen::show_verdict(const Rect& place) const {
  const Panel panel("verdict", place);
  const Rerun& rerun = session_.rerun();
  ImGui::AlignTextToFramePadding();
  label(session_.recording().file.filename().string(), kText, Font::kBold);
  ImGui::SameLine(0, 14);
  badge(status_of(rerun), rerun.done() ? colour_of(rerun.result().verdict) : kMuted);
  ImGui::SameLine(0, 10);
  if (rerun.done()) {
    label(session_.cause());
    tip(session_.cause());
  } else {
    ImGui::ProgressBar(static_cast<float>(rerun.progress()), {220, 0});
  }
}

bool Screen::show_actions(const Rect& place) {
  const Panel panel("actions", place);
  const ImVec2 half{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
  ImGui::BeginDisabled(!session_.retuned());
  if (ImGui::Button("As recorded", half)) session_.restore_recorded();
  tip("Back to the setup that the replay stores (R)");
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool take_over = ImGui::Button("Take over", half);
  tip("Play on from this tick, into a new replay (T)");
  return take_over;
}

void Screen::show_framing(const Rect& viewport) {
  ImGui::SetNextWindowPos(pixel({viewport.right, viewport.top}), ImGuiCond_Always, {1, 0});
  ImGui::Begin("framing", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  const auto choice = [&](const char* name, Stage::Framing framing) {
    ImGui::PushStyleColor(ImGuiCol_Text, stage_.framing() == framing ? kAccent : kMuted);
    if (ImGui::Button(name)) stage_.frame(framing);
    ImGui::PopStyleColor();
    tip("The camera (F). The wheel zooms, and dragging pans");
  };
  choice("Follow", Stage::Framing::kFollow);
  ImGui::SameLine(0, 3);
  choice("Whole path", Stage::Framing::kWholePath);
  ImGui::End();
}

void Screen::show_notices(const Rect& viewport) const {
  const Rerun& rerun = session_.rerun();
  if (!error_.empty()) {
    show_card("notice", viewport, {0.5, 1}, kBad, "Couldn't take over", error_);
  } else if (!rerun.result().error.empty()) {
    show_card("notice", viewport, {0.5, 1}, kBad, "The game stopped", rerun.result().error);
  } else if (!rerun.shows(session_.transport().tick())) {
    show_card("notice", viewport, {0.5, 1}, kMuted, "", "The game is catching up with this tick");
  } else if (session_.recording().run.path.empty()) {
    show_card("notice", viewport, {0.5, 1}, kMuted, "",
              "Paths and ghosts need the game's roles x and y");
  }
}

bool Screen::show(const Events& events) {
  const Rect all = screen_rect();
  const double side = all.right - kSidePanelWidth;
  const double floor = all.bottom - std::min(kTransportHeight + timeline_.height(),
                                             all.height() * kMostTimelineShare);
  const Rect viewport{kInspectorWidth, kBarHeight, side, floor};
  // In a narrow window the timeline runs on under the fields.
  const bool narrow = viewport.width() < kTransportWidth;

  // The controls come before the work and the stage after it, so that a slider's change is drawn in
  // the frame in which it moves.
  obey_keys(events);
  const bool take_over = show_actions({side, 0, all.right, kBarHeight});
  {
    const Panel panel("tuning", {side, kBarHeight, all.right, all.bottom});
    tuning_.show();
  }
  const auto deadline = std::chrono::steady_clock::now() + kSlice;
  const auto has_time = [&] { return std::chrono::steady_clock::now() < deadline; };
  session_.work(has_time);
  const Tick worked_for = session_.transport().tick();
  {
    const Panel panel("timeline", {narrow ? 0 : kInspectorWidth, floor, side, all.bottom});
    show_transport(session_);
    timeline_.show();
  }
  {
    const Panel panel("inspector", {0, kBarHeight, kInspectorWidth, narrow ? floor : all.bottom});
    inspector_.show();
  }
  if (session_.transport().tick() != worked_for) session_.work(has_time);

  show_verdict({0, 0, side, kBarHeight});
  stage_.show(viewport);
  show_framing(viewport);
  show_notices(viewport);
  return take_over || events.pressed("T");
}

}  // namespace surefoot::viewer::watch
