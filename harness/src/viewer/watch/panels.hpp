#pragma once

// The parts of the `watch` window. `screen.cpp` lays them out.

#include <cstdint>
#include <vector>

#include "viewer/paint/painter.hpp"
#include "viewer/watch/lanes.hpp"
#include "viewer/watch/model.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer::watch {

void handle_transport_keys(WatchModel& model, const Events& events);

/// One line of the present panel: the buttons, the speed and the time.
void show_transport(WatchModel& model);

/// Fills the present panel with the legend of the runs, and with every field's value in the
/// recorded run and in the `selected` ghost or, without one, the re-run.
void show_inspector(WatchModel& model, std::optional<std::size_t>& selected);

/// A ruler, and a lane for each input and event that occurs. Dragging on it seeks.
class Timeline {
 public:
  /// `model` must outlive the timeline.
  explicit Timeline(WatchModel& model) : model_(model), view_(model.transport().last()) {}

  /// Enough for the recorded run's lanes. It doesn't follow the re-run's, so that the level view
  /// stays still under a slider.
  [[nodiscard]] double height() const;

  /// Fills the rest of the present panel.
  void show();

  /// Zooms about the playhead.
  void zoom(double factor);

 private:
  void handle_mouse(const Rect& area);

  WatchModel& model_;
  TimeView view_;
  /// The playhead and the last tick of the frame before.
  Tick seen_tick_ = 0;
  Tick seen_last_ = 0;
};

/// The level, with each run's path and character.
class LevelView {
 public:
  enum class Framing : std::uint8_t { kFollow, kWholePath, kFree };

  /// `model` must outlive the level view.
  explicit LevelView(const WatchModel& model) : model_(model) {}

  /// Paints behind the panels. The wheel zooms, and dragging pans.
  void show(const Rect& viewport);

  [[nodiscard]] Framing framing() const { return framing_; }
  void frame(Framing framing);
  void zoom(double factor);

 private:
  /// The character at the playhead: the re-run's if it has come that far, or else the recorded one.
  [[nodiscard]] Drawing subject() const;
  [[nodiscard]] Camera whole_path(const Rect& viewport) const;
  void open(const Rect& viewport);
  void handle_mouse(const Rect& viewport);
  void refresh_level();
  void paint_paths(const Painter& painter) const;
  void paint_characters(const Painter& painter) const;

  const WatchModel& model_;
  Framing framing_ = Framing::kFollow;
  Camera camera_;
  /// The span that suits the character, or 0 before the first frame.
  double follow_span_ = 0;
  bool panning_ = false;
  Drawing level_;
  std::vector<Shape> level_shapes_;
};

}  // namespace surefoot::viewer::watch
