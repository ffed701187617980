#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/playtest.hpp"

namespace surefoot::testing {

inline const Solid kFloor = block(0, 300, 640, 16);

struct Variant {
  bool capsule;
  /// -1 mirrors the scene and the keys.
  double side;
  /// Added to both coordinates.
  double shift;
};

/// Plays a scene with either body, mirrored, and far from the origin. Positions come back in the
/// scene's own coordinates.
class EveryVariant : public ::testing::TestWithParam<Variant> {
 protected:
  static bool capsule() { return GetParam().capsule; }
  static const char* forward() { return GetParam().side > 0 ? "right " : "left "; }
  static const char* back() { return GetParam().side > 0 ? "left " : "right "; }
  static std::string forward_and(const char* more) { return std::string(forward()) + more; }

  static double x(const State& s) {
    return (s.body.position.x - GetParam().shift) * GetParam().side;
  }
  static double y(const State& s) { return s.body.position.y - GetParam().shift; }
  static double x(const Playtest& game) { return x(game.state()); }
  static double y(const Playtest& game) { return y(game.state()); }
  static double vx(const Playtest& game) {
    return (game.body().velocity.x + game.body().inherited_vx) * GetParam().side;
  }
  static double highest(const Playtest& game) { return game.highest() - GetParam().shift; }

  static Playtest play(Level level, std::string_view preset = "forgiving",
                       std::vector<std::string> settings = {}) {
    level.spawn = placed(*level.spawn);
    for (Solid& solid : level.solids) {
      for (Vec2& point : solid.shape.points) point = placed(point);
      for (Vec2& offset : solid.path) offset.x *= GetParam().side;
    }
    for (Hazard& hazard : level.hazards) {
      for (Vec2& point : hazard.shape.points) point = placed(point);
    }
    for (auto* rects : {&level.ladders, &level.goals}) {
      for (Rect& r : *rects)
        r = Rect::spanning(placed({r.left, r.top}), placed({r.right, r.bottom}));
    }
    if (capsule()) settings.emplace_back("body.shape=capsule");
    return Playtest(level, preset, settings);
  }

  static Playtest play(Vec2 spawn, std::vector<Solid> solids, std::string_view preset = "forgiving",
                       std::vector<std::string> settings = {}) {
    return play(Level{spawn, std::move(solids)}, preset, std::move(settings));
  }

 private:
  static Vec2 placed(Vec2 p) {
    return {p.x * GetParam().side + GetParam().shift, p.y + GetParam().shift};
  }
};

inline auto variants() {
  return ::testing::Values(Variant{false, 1, 0}, Variant{true, 1, 0}, Variant{false, -1, 3'990'000},
                           Variant{true, -1, -3'970'000});
}

inline std::string name_of(const ::testing::TestParamInfo<Variant>& test) {
  return std::string(test.param.capsule ? "Capsule" : "Box") +
         (test.param.side < 0 ? "MirroredFar" : "");
}

inline constexpr std::array kSideViewPresets{"forgiving", "momentum", "instant", "simple",
                                             "designed"};

}  // namespace surefoot::testing
