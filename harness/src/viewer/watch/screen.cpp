#include "viewer/watch/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ostream>
#include <utility>

#include "viewer/play/live.hpp"
#include "viewer/tuning_panel.hpp"
#include "viewer/watch/panels.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer::watch {
namespace {

constexpr double kInspectorWidth = 264;
/// The transport's line, and the panel's margins.
constexpr double kTransportHeight = 56;
constexpr double kTransportWidth = 660;
constexpr double kMostTimelineShare = 0.42;
constexpr double kZoomPerKey = 1.5;
/// The part of each frame that the re-run may use. It leaves time to draw at 60 frames a second.
constexpr std::chrono::milliseconds kSlice{10};

Colour colour_of(Verdict verdict) {
  if (verdict == Verdict::kIdentical) return kGood;
  return verdict == Verdict::kDrifted ? kAccent : kBad;
}

std::string status_of(const Rerun& rerun) {
  return rerun.done() ? std::string(verdict_name(rerun.result().verdict)) : "running";
}

/// Lays out the panels and the level view.
class Screen {
 public:
  /// `log` is told what a save changed. Both must outlive the screen.
  Screen(WatchModel& model, std::ostream& log) : model_(model), tuning_(model.editor(), log) {}

  /// Draws one frame, and gives the model its slice of work. Returns whether the user asked to
  /// take over.
  [[nodiscard]] bool show(const Events& events);

  /// For the window: "gap.replay, tick 70: broken".
  [[nodiscard]] std::string title() const;

  /// Stays over the level view until the next key.
  void report_error(std::string message) { error_ = std::move(message); }

 private:
  void handle_keys(const Events& events);
  void show_verdict(const Rect& place) const;
  [[nodiscard]] bool show_actions(const Rect& place);
  void show_framing(const Rect& viewport);
  void show_notices(const Rect& viewport) const;

  WatchModel& model_;
  TuningPanel tuning_;
  Timeline timeline_{model_};
  LevelView level_view_{model_};
  std::optional<std::size_t> inspected_ghost_;
  std::string error_;
};

std::string Screen::title() const {
  const Transport& transport = model_.transport();
  return fmt::format("{}, {}: {}", model_.recording().file.filename().string(),
                     transport.playing() ? "playing" : fmt::format("tick {}", transport.tick()),
                     status_of(model_.rerun()));
}

void Screen::handle_keys(const Events& events) {
  if (!events.strokes.empty()) error_.clear();
  handle_transport_keys(model_, events);
  if (events.pressed("R")) model_.restore_recorded();
  if (events.pressed("F6")) tuning_.save();
  if (events.pressed("F")) {
    const bool following = level_view_.framing() == LevelView::Framing::kFollow;
    level_view_.frame(following ? LevelView::Framing::kWholePath : LevelView::Framing::kFollow);
  }
  if (events.repeated("=")) level_view_.zoom(kZoomPerKey);
  if (events.repeated("-")) level_view_.zoom(1 / kZoomPerKey);
  if (events.repeated("]")) timeline_.zoom(kZoomPerKey);
  if (events.repeated("[")) timeline_.zoom(1 / kZoomPerKey);
}

void Screen::show_verdict(const Rect& place) const {
  const Panel panel("verdict", place);
  const Rerun& rerun = model_.rerun();
  ImGui::AlignTextToFramePadding();
  label(model_.recording().file.filename().string(), kText, Font::kBold);
  ImGui::SameLine(0, 14);
  badge(status_of(rerun), rerun.done() ? colour_of(rerun.result().verdict) : kMuted);
  ImGui::SameLine(0, 10);
  if (rerun.done()) {
    label(model_.cause());
    tooltip(model_.cause());
  } else {
    ImGui::ProgressBar(static_cast<float>(rerun.progress()), {220, 0});
  }
}

bool Screen::show_actions(const Rect& place) {
  const Panel panel("actions", place);
  const ImVec2 half{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
  ImGui::BeginDisabled(!model_.retuned());
  if (ImGui::Button("As recorded", half)) model_.restore_recorded();
  tooltip("Back to the setup that the replay stores (R)");
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool take_over = ImGui::Button("Take over", half);
  tooltip("Play on from this tick, into a new replay (T)");
  return take_over;
}

void Screen::show_framing(const Rect& viewport) {
  ImGui::SetNextWindowPos(pixel({viewport.right, viewport.top}), ImGuiCond_Always, {1, 0});
  ImGui::Begin("framing", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  const auto choice = [&](const char* name, LevelView::Framing framing) {
    ImGui::PushStyleColor(ImGuiCol_Text, level_view_.framing() == framing ? kAccent : kMuted);
    if (ImGui::Button(name)) level_view_.frame(framing);
    ImGui::PopStyleColor();
    tooltip("The camera (F). The wheel zooms, and dragging pans");
  };
  choice("Follow", LevelView::Framing::kFollow);
  ImGui::SameLine(0, 3);
  choice("Whole path", LevelView::Framing::kWholePath);
  ImGui::End();
}

void Screen::show_notices(const Rect& viewport) const {
  const Rerun& rerun = model_.rerun();
  if (!error_.empty()) {
    show_card("notice", viewport, {0.5, 1}, kBad, "Couldn't take over", error_);
  } else if (!rerun.result().error.empty()) {
    show_card("notice", viewport, {0.5, 1}, kBad, "The game stopped", rerun.result().error);
  } else if (!rerun.shows(model_.transport().tick())) {
    show_card("notice", viewport, {0.5, 1}, kMuted, "", "The game is catching up with this tick");
  } else if (model_.recording().run.path.empty()) {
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

  // The controls come before the work and the level view after it, so that a slider's change is
  // drawn in the frame in which it moves.
  handle_keys(events);
  const bool take_over = show_actions({side, 0, all.right, kBarHeight});
  {
    const Panel panel("tuning", {side, kBarHeight, all.right, all.bottom});
    tuning_.show();
  }
  const auto deadline = std::chrono::steady_clock::now() + kSlice;
  const auto has_time = [&] { return std::chrono::steady_clock::now() < deadline; };
  model_.work(has_time);
  const Tick worked_for = model_.transport().tick();
  {
    const Panel panel("timeline", {narrow ? 0 : kInspectorWidth, floor, side, all.bottom});
    show_transport(model_);
    timeline_.show();
  }
  {
    const Panel panel("inspector", {0, kBarHeight, kInspectorWidth, narrow ? floor : all.bottom});
    show_inspector(model_, inspected_ghost_);
  }
  if (model_.transport().tick() != worked_for) model_.work(has_time);

  show_verdict({0, 0, side, kBarHeight});
  level_view_.show(viewport);
  show_framing(viewport);
  show_notices(viewport);
  return take_over || events.pressed("T");
}

/// Plays on from the playhead into a new file, which then joins the ghosts. Returns whether the
/// window is still wanted.
bool take_over(Window& window, Context& context, WatchModel& model) {
  model.transport().pause();
  model.release_game();
  const LiveEnd end = play_live(window, context,
                                {.setup = model.setup(),
                                 .recipe = model.recipe(),
                                 .folder = model.recording().file.parent_path(),
                                 .prefix = model.inputs_so_far()});
  if (end.closed) return false;
  if (!end.saved.empty()) model.add_ghost(end.saved);
  return true;
}

}  // namespace

void watch_in_window(Window& window, Context& context, WatchModel& model) {
  Screen screen(model, context.out);
  std::string title;
  Time before = Window::now();
  while (true) {
    const Events events = window.wait_for_frame();
    if (events.quit) return;
    const Time now = Window::now();
    model.transport().advance(now - std::exchange(before, now));

    window.begin_frame();
    const bool takes_over = screen.show(events);
    window.end_frame();
    if (std::exchange(title, screen.title()) != screen.title())
      window.set_title("surefoot: " + title);
    if (!takes_over) continue;

    try {
      if (!take_over(window, context, model)) return;
    } catch (const Error& error) {
      screen.report_error(error.what());
      print_warnings(context, {error.what()});
    }
    title.clear();
  }
}

}  // namespace surefoot::viewer::watch
