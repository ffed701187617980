#pragma once

#include <deque>
#include <random>
#include <vector>

#include "viewer/paint/character.hpp"
#include "viewer/paint/painter.hpp"
#include "viewer/paint/pose.hpp"
#include "viewer/play/jump_arc.hpp"
#include "viewer/tick_clock.hpp"

namespace surefoot::viewer {

/// Dust and screen shake. They react to poses, and never affect the game.
class Effects {
 public:
  /// `size` is the character's, in level pixels, and scales everything.
  explicit Effects(double size) : size_(size) {}

  /// Takes each tick's pose in turn.
  void react(const Pose& pose, Time now);

  void paint_dust(const Painter& painter, Time now) const;
  /// What to add to the camera's centre.
  [[nodiscard]] Vec2 shake(Time now) const;

 private:
  struct Particle {
    Time born;
    Vec2 start;
    Vec2 drift;
    Colour colour;
  };

  double size_;
  std::vector<Particle> particles_;
  std::minstd_rand random_;
  /// The downward speed on the tick before.
  double fall_speed_ = 0;
  Time shake_start_{};
  double shake_size_ = 0;
};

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
