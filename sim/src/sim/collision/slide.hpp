#pragma once

// Move-and-slide. Box2D gives a kinematic body no contacts with static ones, so this is ours.

#include "sim/collision/scene.hpp"

namespace surefoot {

/// How a side-view body treats the ground. Distances are in pixels.
struct SlideRules {
  Obstacles obstacles{};
  /// Rise over run of the steepest floor.
  double max_slope = 0;
  double snap_distance = 0;
  bool follows_ground = false;
  double step_height = 0;
  double corner_correction = 0;
  /// Off only in the test that the early-outs change no bit.
  bool early_outs = true;
  /// A move that went nowhere may be repeated from memory. Set it in only one set of rules for a
  /// scene.
  bool repeats = false;

  void set_max_slope(double degrees);
};

/// Moves a side-view body by its velocity for `dt` seconds, and sets its contacts.
void slide(Body& body, double dt, const SlideRules& rules, Scene& scene);

/// Stands the body on a floor that is at most `distance` below it, if there is one.
bool snap_to_floor(Body& body, double distance, const SlideRules& rules, Scene& scene);

/// Starts the body's fall through the one-way floor that it stands on, if nothing else holds it.
bool drop_through(Body& body, const SlideRules& rules, Scene& scene);

/// -1 or 1 if the body is right beside a wall, otherwise 0.
[[nodiscard]] int wall_beside(const Body& body, const SlideRules& rules, Scene& scene);

/// Moves a top-down body: every face is a wall, and one-way pieces aren't there.
void glide(Body& body, double dt, Scene& scene);

}  // namespace surefoot
