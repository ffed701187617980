#pragma once

#include <cstdint>
#include <vector>

#include "viewer/paint/painter.hpp"
#include "viewer/watch/session.hpp"

namespace surefoot::viewer::watch {

/// The level, with each run's path and character.
class Stage {
 public:
  enum class Framing : std::uint8_t { kFollow, kWholePath, kFree };

  /// `session` must outlive the stage.
  explicit Stage(const Session& session) : session_(session) {}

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
  void take_pointer(const Rect& viewport);
  void refresh_level();
  void paint_paths(const Painter& painter) const;
  void paint_runners(const Painter& painter) const;

  const Session& session_;
  Framing framing_ = Framing::kFollow;
  Camera camera_;
  /// The span that suits the character, or 0 before the first frame.
  double follow_span_ = 0;
  bool panning_ = false;
  Drawing level_;
  std::vector<Shape> level_shapes_;
};

}  // namespace surefoot::viewer::watch
