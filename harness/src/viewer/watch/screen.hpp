#pragma once

#include <string>

#include "viewer/tuning_panel.hpp"
#include "viewer/watch/inspector.hpp"
#include "viewer/watch/stage.hpp"
#include "viewer/watch/timeline.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer::watch {

/// Lays out the panels and the stage.
class Screen {
 public:
  /// `log` is told what a save changed. Both must outlive the screen.
  Screen(Session& session, std::ostream& log)
      : session_(session),
        tuning_(session.tuner(), log),
        timeline_(session),
        inspector_(session),
        stage_(session) {}

  /// Draws one frame, and gives the session its slice of work. Returns whether the user asked to
  /// take over.
  [[nodiscard]] bool show(const Events& events);

  /// For the window: "gap.replay, tick 70: broken".
  [[nodiscard]] std::string title() const;

  /// Stays over the stage until the next key.
  void report_error(std::string message) { error_ = std::move(message); }

 private:
  void obey_keys(const Events& events);
  void show_verdict(const Rect& place) const;
  [[nodiscard]] bool show_actions(const Rect& place);
  void show_framing(const Rect& viewport);
  void show_notices(const Rect& viewport) const;

  Session& session_;
  TuningPanel tuning_;
  Timeline timeline_;
  Inspector inspector_;
  Stage stage_;
  std::string error_;
};

}  // namespace surefoot::viewer::watch
