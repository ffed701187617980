#pragma once

#include <deque>
#include <vector>

#include "viewer/paint/effects.hpp"
#include "viewer/paint/overlays.hpp"
#include "viewer/play/jump_arc.hpp"

namespace surefoot::viewer {

/// What the user has switched on.
struct ViewOptions {
  Overlays overlays{};
  bool trail = true;
  bool arc = true;
  bool plots = true;
  bool sound = true;
  bool dust = true;
  bool shake = true;
  bool panels = true;
  double zoom = 1;
};

/// The picture of one live game, with its recent past.
class Scene {
 public:
  static constexpr int kSecondsKept = 4;

  Scene(const Instance& game, const Pose& pose, int tick_rate);

  /// Takes each tick's pose in turn.
  void add(const Pose& pose, Time now);

  /// Oldest first, and never empty.
  [[nodiscard]] const std::deque<Pose>& history() const { return history_; }
  /// How many poses the history grows to.
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Moves the camera after the character, and paints everything.
  void paint(const Rect& viewport, const Drawing& moving, const JumpArcs& arcs,
             const ViewOptions& options, Time now);

 private:
  void paint_trail(const Painter& painter) const;

  std::vector<Shape> level_;
  Camera camera_;
  Effects effects_{1};
  std::deque<Pose> history_;
  std::size_t capacity_;
};

}  // namespace surefoot::viewer
