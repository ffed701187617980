#pragma once

#include "sim/collision/slide.hpp"
#include "sim/tuning/tunings.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {

/// The most that a tick changes the running speed by.
struct RunSteps {
  double acceleration;
  double turn;
  double friction;
};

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
  RunSteps ground_steps;
  RunSteps air_steps;
  /// The speed that gravity adds in a tick: rising, and falling.
  double gravity_step;
  double fall_step;
  /// Each is infinite if there is none.
  double max_fall_speed;
  double lethal_fall_speed;
  RunStyle run_style;
  bool gravity_last;
  bool runs_from_input;
  bool slides_on_walls;
  bool lighter_at_apex;
  /// A ladder is caught by up or down, not by a touch.
  bool grabs_on_input;
  /// The tuning has a rule that only a busy tick applies.
  bool always_busy = false;
  /// The share of the gap that a top-down filter closes in a tick; for smooth-damp, that it keeps.
  double filter_factor;
};

constexpr void count_down(std::int32_t& ticks) { ticks = std::max(ticks - 1, 0); }

/// An integer parameter as a timer or a count.
constexpr std::int32_t whole(double value) { return static_cast<std::int32_t>(value); }

/// Turns -0 into 0, so that a trace never shows it.
constexpr double unsigned_zero(double value) { return value + 0.0; }

}  // namespace surefoot
