#include "viewer/play/live.hpp"

#include <fmt/core.h>

#include <optional>
#include <ostream>
#include <utility>

#include "viewer/play/hud.hpp"
#include "viewer/play/model.hpp"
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
  Rect top{}, side{}, keys{}, plots{}, game{};
};

Layout layout_of(const ViewOptions& options, bool has_params) {
  const Rect screen = screen_rect();
  if (!options.panels) return {.game = screen};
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

/// The window of `play`.
class LiveView {
 public:
  LiveView(Window& window, Context& context, LiveStart start)
      : window_(window), context_(context), model_(context.game, std::move(start), Window::now()) {}

  LiveEnd run() {
    try {
      return play();
    } catch (const Error&) {
      context_.out << unsaved_note(model_.editor());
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
      if (events.quit || (model_.take() != nullptr && model_.take()->full())) {
        finish();
        return {model_.takes().output(), events.closed};
      }
      window_.begin_frame();
      const Requests requests = show();
      window_.end_frame();
      handle_input(events, requests);
    }
  }

  void advance(const Events& events) {
    if (std::exchange(games_seen_, model_.games()) != model_.games()) {
      scene_.emplace(model_.game(), model_.start_pose(), model_.tick_rate());
    }
    for (const Pose& pose : model_.advance(events.keys, now_)) {
      scene_->add(pose, now_);
      if (!options_.sound) continue;
      for (const std::string& event : pose.events) sounds_.play(event);
    }
  }

  Requests show() {
    const Layout layout = layout_of(options_, !context_.game.info.params.empty());
    follow_wheel(options_);
    scene_->paint(layout.game, model_.picture(now_), options_.arc ? model_.arcs() : JumpArcs{},
                  options_, now_);
    show_cards(layout.game);
    if (!options_.panels) return {};

    if (is_shown(layout.side)) {
      const Panel side("side", layout.side);
      panel_.show();
    }
    if (is_shown(layout.plots)) {
      show_plots(layout.plots, *scene_, model_.start_pose().feet.value_or(Vec2{}).y);
    }
    show_keys(layout.keys, model_.bindings());
    return show_top_bar(layout.top, model_, scene_->history().back().tick, options_);
  }

  void show_cards(const Rect& area) const {
    const Pose& pose = scene_->history().back();
    if (!model_.problem().empty()) {
      show_card("problem", area, {0.5, 0}, kBad, "Still playing the last setup that worked",
                model_.problem());
    } else if (pose.dead || pose.finished) {
      show_card("outcome", area, {0.5, 0}, pose.dead ? kBad : kGood,
                pose.dead ? "Dead" : "Finished",
                Window::key_label("R") + " restarts. F5 saves this take as a test.");
    }
    if (now_ < notice_.until) show_card("notice", area, {0.5, 1}, notice_.colour, "", notice_.text);
  }

  void handle_input(const Events& events, const Requests& requests) {
    const bool held = options_.panels && panel_.dragging();
    if (events.pressed("Tab")) options_.panels = !options_.panels;
    if (events.pressed("F6")) {
      panel_.save();
      notify(panel_.message(), panel_.failed() ? kBad : kGood);
    }
    model_.follow_editor(held, Window::now());
    if (requests.save_test || events.pressed("F5") || events.pressed("Pad back")) save_test();
    if (requests.restart || events.pressed("R") || events.pressed("Pad start")) {
      model_.restart(Window::now());
    }
    if (!held && now_ >= next_poll_) {
      next_poll_ = now_ + kFilePollPeriod;
      if (model_.follow_files(Window::now())) notify("Reloaded from disk", kInfo);
    }
    update_title();
    if (reported_problem_ == model_.problem()) return;
    reported_problem_ = model_.problem();
    if (!reported_problem_.empty()) print_warnings(context_, {reported_problem_});
  }

  void save_test() {
    model_.restart(Window::now());
    try {
      const std::string path = model_.takes().save_as_test(context_.game, model_.editor()).string();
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
    const TuningEditor& editor = model_.editor();
    std::string title =
        fmt::format("surefoot: {}, take {}", model_.takes().output().filename().string(),
                    model_.takes().kept().size() + 1);
    if (editor.params() != editor.baseline()) title += ", tuning changed";
    if (!model_.problem().empty()) title += ", error";
    if (std::exchange(title_, title) != title) window_.set_title(title);
  }

  void finish() {
    model_.finish(now_);
    if (const std::filesystem::path& old = model_.takes().replaced(); !old.empty()) {
      context_.out << fmt::format("Kept the recording that was in {} as {}\n",
                                  model_.takes().output().string(), old.string());
    }
    for (const auto& [path, length] : model_.takes().kept()) {
      context_.out << fmt::format("Saved {}: {}\n", path.string(), length);
    }
    if (model_.takes().kept().empty()) {
      context_.out << fmt::format("Nothing was played, so {} is as it was\n",
                                  model_.takes().output().string());
    }
    context_.out << unsaved_note(model_.editor());
  }

  Window& window_;
  Context& context_;
  /// It comes before the model, whose clock mustn't run while the audio device is being opened.
  Sounds sounds_;
  PlayModel model_;
  TuningPanel panel_{model_.editor(), context_.out};
  ViewOptions options_;
  std::optional<Scene> scene_;
  std::uint64_t games_seen_ = 0;
  Time now_{};
  Time next_poll_{};
  Notice notice_;
  std::string title_;
  std::string reported_problem_;
};

}  // namespace

LiveEnd play_live(Window& window, Context& context, LiveStart start) {
  return LiveView(window, context, std::move(start)).run();
}

}  // namespace surefoot::viewer
