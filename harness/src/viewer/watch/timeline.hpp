#pragma once

#include "viewer/watch/session.hpp"
#include "viewer/watch/time_view.hpp"

namespace surefoot::viewer::watch {

/// A ruler, and a lane for each input and event that occurs. Dragging on it seeks.
class Timeline {
 public:
  /// `session` must outlive the timeline.
  explicit Timeline(Session& session) : session_(session), view_(session.transport().last()) {}

  /// Enough for the recorded run's lanes. It doesn't follow the re-run's, so that the stage stays
  /// still under a slider.
  [[nodiscard]] double height() const;

  /// Fills the rest of the present panel.
  void show();

  /// About the playhead.
  void zoom(double factor);

 private:
  void take_pointer(const Rect& area);

  Session& session_;
  TimeView view_;
  /// The playhead and the last tick of the frame before.
  Tick seen_tick_ = 0;
  Tick seen_last_ = 0;
};

}  // namespace surefoot::viewer::watch
