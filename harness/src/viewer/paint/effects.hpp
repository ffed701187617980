#pragma once

#include <random>
#include <vector>

#include "viewer/paint/painter.hpp"
#include "viewer/paint/pose.hpp"
#include "viewer/tick_clock.hpp"

namespace surefoot::viewer {

/// Dust and screen shake. They follow from poses, and nothing follows from them.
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
  struct Mote {
    Time born;
    Vec2 start;
    Vec2 drift;
    Colour colour;
  };

  double size_;
  std::vector<Mote> motes_;
  std::minstd_rand dice_;
  /// Downwards, on the tick before.
  double fall_speed_ = 0;
  Time jolted_{};
  double jolt_ = 0;
};

}  // namespace surefoot::viewer
