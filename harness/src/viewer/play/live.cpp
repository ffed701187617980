#include "viewer/play/live.hpp"

#include <fmt/core.h>

#include <optional>
#include <ostream>
#include <utility>

#include "viewer/play/hud.hpp"
#include "viewer/play/plots.hpp"
#include "viewer/play/sitting.hpp"
#include "viewer/play/sounds.hpp"
#include "viewer/tuning_panel.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer {
namespace {

constexpr Time kFilePollPeriod{200};
constexpr Time kNoticeLength{4000};
constexpr double kKeysWidth = 900;

/// Where each part of the window goes. A part that is hidden has no area.
struct Layout {
  Rect top, side, keys, plots, game;
};

Layout layout_of(const ViewOptions& options, bool has_params) {
  const Rect screen = screen_rect();
  if (!options.panels) return {.top = {}, .side = {}, .keys = {}, .plots = {}, .game = screen};
  const double right = screen.right - (has_params ? kSidePanelWidth : 0);
  const double keys_top = screen.bottom - kBarHeight;
  const double plots_top = keys_top - (options.plots ? kPlotsHeight : 0);
  // In a narrow window the keys run on under the side panel.
  const bool narrow = right < kKeysWidth;
  return {.top = {0, 0, right, kBarHeight},
          .side = {right, 0, screen.right, narrow ? keys_top : screen.bottom},
          .keys = {0, keys_top, narrow ? screen.right : right, screen.bottom},
          .plots = {0, plots_top, right, keys_top},
          .game = {0, kBarHeight, right, plots_top}};
}

bool is_shown(const Rect& part) { return part.width() > 0 && part.height() > 0; }

/// A sitting, in a window.
class LiveView {
 public:
  LiveView(Window& window, Context& context, LiveStart start)
      : window_(window),
        context_(context),
        sitting_(context.game, std::move(start), Window::now()) {}

  LiveEnd run() {
    try {
      return play();
    } catch (const Error&) {
      context_.out << unsaved_note(sitting_.tuner());
      throw;
    }
  }

 private:
  struct Notice {
    std::string text{};
    Colour colour = kGood;
    Time until{};
  };

  LiveEnd play() {
    while (true) {
      const Events events = window_.wait_for_frame();
      now_ = Window::now();
      advance(events);
      if (events.quit || (sitting_.take() != nullptr && sitting_.take()->full())) {
        finish();
        return {sitting_.takes().output(), events.closed};
      }
      window_.begin_frame();
      const Requests requests = show();
      window_.end_frame();
      obey(events, requests);
    }
  }

  void advance(const Events& events) {
    if (std::exchange(games_seen_, sitting_.games()) != sitting_.games()) {
      scene_.emplace(sitting_.game(), sitting_.opening(), sitting_.tick_rate());
    }
    for (const Pose& pose : sitting_.advance(events.keys, now_)) {
      scene_->add(pose, now_);
      if (!options_.sound) continue;
      for (const std::string& event : pose.events) sounds_.play(event);
    }
  }

  Requests show() {
    const Layout layout = layout_of(options_, !context_.game.info.params.empty());
    follow_wheel(options_);
    scene_->paint(layout.game, sitting_.picture(now_), options_.arc ? sitting_.arcs() : JumpArcs{},
                  options_, now_);
    show_cards(layout.game);
    if (!options_.panels) return {};

    if (is_shown(layout.side)) {
      const Panel side("side", layout.side);
      panel_.show();
    }
    if (is_shown(layout.plots)) {
      show_plots(layout.plots, *scene_, sitting_.opening().feet.value_or(Vec2{}).y);
    }
    show_keys(layout.keys, sitting_.bindings());
    return show_top_bar(layout.top, status(), options_);
  }

  [[nodiscard]] Status status() const {
    return {.recording = sitting_.take() != nullptr,
            .output = sitting_.takes().output().filename().string(),
            .take = sitting_.takes().kept().size() + 1,
            .length = format_length(scene_->history().back().tick, sitting_.tick_rate())};
  }

  void show_cards(const Rect& area) const {
    const Pose& pose = scene_->history().back();
    if (!sitting_.problem().empty()) {
      show_card("problem", area, {0.5, 0}, kBad, "Still playing the last setup that worked",
                sitting_.problem());
    } else if (pose.dead || pose.finished) {
      show_card("outcome", area, {0.5, 0}, pose.dead ? kBad : kGood,
                pose.dead ? "Dead" : "Finished",
                Window::key_label("R") + " restarts. F5 saves this take as a test.");
    }
    if (now_ < notice_.until) show_card("notice", area, {0.5, 1}, notice_.colour, "", notice_.text);
  }

  void obey(const Events& events, const Requests& requests) {
    const bool held = options_.panels && panel_.dragging();
    if (events.pressed("Tab")) options_.panels = !options_.panels;
    if (events.pressed("F6")) {
      panel_.save();
      notify(panel_.message(), panel_.failed() ? kBad : kGood);
    }
    sitting_.follow_tuner(held, Window::now());
    if (requests.save_test || events.pressed("F5") || events.pressed("Pad back")) save_test();
    if (requests.restart || events.pressed("R") || events.pressed("Pad start")) {
      sitting_.restart(Window::now());
    }
    if (!held && now_ >= next_poll_) {
      next_poll_ = now_ + kFilePollPeriod;
      if (sitting_.follow_files(Window::now())) notify("Reloaded from disk", kInfo);
    }
    update_title();
    if (problem_told_ == sitting_.problem()) return;
    problem_told_ = sitting_.problem();
    if (!problem_told_.empty()) {
      print_warnings(context_, {problem_told_});
    }
  }

  void save_test() {
    sitting_.restart(Window::now());
    try {
      const std::string path =
          sitting_.takes().save_as_test(context_.game, sitting_.tuner()).string();
      notify("Saved the test " + path, kGood);
      context_.out << "Saved the test " << path << std::endl;
    } catch (const Error& error) {
      notify(error.what(), kBad);
    }
  }

  void notify(std::string text, Colour colour) {
    notice_ = {std::move(text), colour, now_ + kNoticeLength};
  }

  /// It shows what is wrong or unsaved while an editor is in front of the window.
  void update_title() {
    const Tuner& tuner = sitting_.tuner();
    std::string title = fmt::format("surefoot: {}, take {}", status().output, status().take);
    if (tuner.params() != tuner.baseline()) title += ", tuning changed";
    if (!sitting_.problem().empty()) title += ", error";
    if (std::exchange(title_, title) != title) window_.set_title(title);
  }

  void finish() {
    sitting_.finish(now_);
    if (const std::filesystem::path& old = sitting_.takes().replaced(); !old.empty()) {
      context_.out << fmt::format("Kept the recording that was in {} as {}\n",
                                  sitting_.takes().output().string(), old.string());
    }
    for (const auto& [path, length] : sitting_.takes().kept()) {
      context_.out << fmt::format("Saved {}: {}\n", path.string(), length);
    }
    if (sitting_.takes().kept().empty()) {
      context_.out << fmt::format("Nothing was played, so {} is as it was\n",
                                  sitting_.takes().output().string());
    }
    context_.out << unsaved_note(sitting_.tuner());
  }

  Window& window_;
  Context& context_;
  /// Before the sitting, whose clock mustn't run while a device is opened.
  Sounds sounds_;
  Sitting sitting_;
  TuningPanel panel_{sitting_.tuner(), context_.out};
  ViewOptions options_;
  std::optional<Scene> scene_;
  std::uint64_t games_seen_ = 0;
  Time now_{};
  Time next_poll_{};
  Notice notice_;
  std::string title_;
  std::string problem_told_;
};

}  // namespace

LiveEnd play_live(Window& window, Context& context, LiveStart start) {
  return LiveView(window, context, std::move(start)).run();
}

}  // namespace surefoot::viewer
