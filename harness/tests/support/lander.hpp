#pragma once

#include <array>
#include <string_view>

#include "surefoot/core/game.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::testing {

/// A game that shares nothing with the built-in one, and has no optional hook. Its level file holds
/// one number, the starting altitude. Each tick adds `world.gravity` to `sink`, takes off
/// `engine.thrust` while `burn` is held, and then takes `sink` off `altitude`.
class Lander {
 public:
  explicit Lander(const Setup& setup)
      : tuning_(read_params<Tuning>(kParams, setup.params)),
        altitude_(setup.level.empty() ? 100 : parse_number(trim(setup.level), "the level")),
        drift_(static_cast<double>(setup.seed)) {}

  static const GameInfo& info() {
    static const GameInfo game{
        .name = "lander",
        .tick_rate = 20,
        .buttons = {"burn", "lamp"},
        .axes = {"steer"},
        .params = describe_params(kParams),
        .presets = {{"moon", {}}, {"mars", {{"world.gravity", 0.5}}}},
        .roles = {.x = "drift", .y = "altitude", .dead = "crashed", .finished = "landed"},
    };
    return game;
  }

  void step(Input input) {
    signals_ = input.buttons;
    if (phase_ != kFlying) return;
    sink_ += tuning_.gravity - (input.held(0) ? tuning_.thrust : 0);
    altitude_ -= sink_;
    drift_ += input.axis(0);
    if (altitude_ > 0) return;
    altitude_ = 0;
    phase_ = sink_ > tuning_.safe_sink ? kWrecked : kParked;
  }

  void observe(Fields& fields) const {
    fields("altitude", altitude_);
    fields("sink", sink_);
    fields("drift", drift_);
    fields("crashed", phase_ == kWrecked);
    fields("landed", phase_ == kParked);
    fields.choice("phase", phase_, kPhases);
    fields.set("signals", signals_, kSignals);
  }

 private:
  struct Tuning {
    double gravity, thrust, safe_sink;
  };
  static constexpr std::array<Param<Tuning>, 3> kParams{{
      {&Tuning::gravity, {.key = "world.gravity", .initial = 0.25, .min = 0, .max = 10}},
      {&Tuning::thrust, {.key = "engine.thrust", .initial = 0.5, .min = 0, .max = 10}},
      {&Tuning::safe_sink, {.key = "legs.safe_sink", .initial = 3, .min = 0, .max = 100}},
  }};
  enum Phase { kFlying, kParked, kWrecked };
  static constexpr std::array<std::string_view, 3> kPhases{"flying", "parked", "wrecked"};
  static constexpr std::array<std::string_view, 2> kSignals{"flame", "light"};

  Tuning tuning_;
  double altitude_;
  double drift_;
  double sink_ = 0;
  Phase phase_ = kFlying;
  std::uint32_t signals_ = 0;
};

}  // namespace surefoot::testing
