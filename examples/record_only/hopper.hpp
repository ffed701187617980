#pragma once

#include <algorithm>

#include "surefoot/core/fields.hpp"

/// A character on an endless floor at y = 0, with physics of its own.
struct Hopper {
  static constexpr float kTicksPerSecond = 60;
  static constexpr float kTopSpeed = 180;
  static constexpr float kAcceleration = 900;
  static constexpr float kGravity = 1200;

  float hop_speed = 300;
  float x = 0;
  float y = 0;
  float vx = 0;
  float vy = 0;
  bool on_floor = true;

  void update(float stick, bool hop) {
    constexpr float kMostChange = kAcceleration / kTicksPerSecond;
    vx += std::clamp(stick * kTopSpeed - vx, -kMostChange, kMostChange);
    vy = hop && on_floor ? -hop_speed : vy + kGravity / kTicksPerSecond;
    x += vx / kTicksPerSecond;
    y += vy / kTicksPerSecond;
    on_floor = y >= 0;
    if (on_floor) y = vy = 0;
  }

  void observe(surefoot::Fields& fields) const {
    fields("x", x);
    fields("y", y);
    fields("vx", vx);
    fields("vy", vy);
    fields("on_floor", on_floor);
  }
};
