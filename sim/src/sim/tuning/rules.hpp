#pragma once

#include "sim/collision/slide.hpp"
#include "sim/level/level_geometry.hpp"
#include "sim/tuning/tunings.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {

/// A tuning, with all that can be worked out before the first tick.
struct Rules {
  explicit Rules(const Params& params);

  CommonTuning common;
  SideViewTuning side;
  TopDownTuning top_down;
  Controller controller;
  double dt;
  Hull hull;
  SlideRules slide;
  /// The speed that gravity adds in a tick: rising, and falling.
  double gravity_step;
  double fall_step;
  /// Infinite if there is no cap.
  double max_fall_speed;
  RunStyle run_style;
  bool gravity_last;
  bool runs_from_input;
  bool slides_on_walls;
  bool lighter_at_apex;
  /// A ladder is caught by up or down, not by a touch.
  bool grabs_on_input;
  /// The tuning uses nothing that a quiet tick leaves out.
  bool has_quiet_ticks = false;
  /// The share of the gap that a top-down filter closes in a tick; for smooth-damp, that it keeps.
  double filter_factor;
};

/// One tick's input, as the controllers read it.
struct Wish {
  /// From -1 to 1; y is down.
  Vec2 move{};
  bool jump_held = false;
  bool jump_pressed = false;
  bool jump_released = false;
  bool attack_pressed = false;
};

/// What a tick reads besides the state and the input.
struct World {
  const Rules& rules;
  const LevelGeometry& geometry;
  Scene& scene;
};

constexpr void count_down(std::int32_t& ticks) { ticks = std::max(ticks - 1, 0); }

/// An integer parameter as a timer or a count.
constexpr std::int32_t whole(double value) { return static_cast<std::int32_t>(value); }

/// Turns -0 into 0, so that a trace never shows it.
constexpr double unsigned_zero(double value) { return value + 0.0; }

}  // namespace surefoot
