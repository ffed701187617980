#include <cmath>

#include "feel/support.hpp"
#include "support/scratch.hpp"
#include "surefoot/harness/fit.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;
using enum Metric;

/// The figures were measured in Godot 3.2.3, or in the top-down designs' own C++.
void expect_reference(const std::string& preset, const std::vector<Metric>& metrics,
                      const std::vector<double>& figures) {
  const Feel feel = feel_of(preset);
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    EXPECT_THAT(feel[metrics[i]], near(figures.at(i), 0.25))
        << preset << " " << info_of(metrics[i]).name;
  }
}

TEST(Feel, GivesTheReferenceFiguresInSideView) {
  const std::vector metrics{kJumpHeight,      kApexTicks,   kAirTicks,
                            kTapJumpHeight,   kTapAirTicks, kJumpDistance,
                            kTicksToTopSpeed, kStopTicks,   kStopDistance};
  expect_reference("instant", metrics, {85, 25, 50, 85, 50, 250, 1, 1, 0});
  expect_reference("momentum", metrics, {93.53, 26, 48, 25.36, 24, 240, 9, 10, 22.5});
  expect_reference("simple", metrics, {362.5, 29, 60, 362.5, 60, 300, 1, 1, 0});
  expect_reference("designed", metrics, {65.73, 29, 60, 30.94, 40, 84, 17, 16, 4.2});
  expect_reference("momentum", {kTurnTicks}, {12});
  expect_reference("designed", {kAirJumpHeight}, {18.79});
}

TEST(Feel, GivesTheReferenceFiguresFromAbove) {
  const std::vector metrics{kTopSpeed, kTicksToTopSpeed, kStopTicks, kStopDistance, kTurnTicks};
  expect_reference("lerp", metrics, {200, 26, 26, 27.85, 33});
  expect_reference("exponential", metrics, {200, 27, 27, 29.34, 34});
  expect_reference("smooth-damp", metrics, {200, 7, 7, 6.2, 8});
  expect_reference("smoothstep", metrics, {200, 93, 93, 107.23, 117});
  const Feel feel = feel_of("lerp");
  for (const MetricInfo& info : kMetrics)
    EXPECT_EQ(feel[info.metric].has_value(), info.of_running());
}

TEST(Feel, IsNotFittedByAKeyThatWasNotFound) {
  const FitRequest request{.wants = {{kJumpHeight, 80}},
                           .keys = {find_param(builtin().info, "jump.sped")}};
  EXPECT_THAT(error_from([&] { return fit_feel(builtin(), request); }), HasSubstr("null"));
}

TEST(Feel, CountsTicksAtTheTuningsOwnRate) {
  // The speed drops by 10 px/s a tick: 400, 390 ... 10, and back down to -400.
  const Feel feel = feel_of("instant", {"tick_rate=100", "gravity.acceleration=1000"});
  EXPECT_EQ(feel[kJumpHeight], 82);
  EXPECT_EQ(feel[kApexTicks], 40);
  EXPECT_THAT(feel[kAirTicks], near(81.5, 0.5));
  EXPECT_EQ(feel[kTopSpeed], 300);
}

TEST(Feel, AirControlIsTheShareOfTopSpeedThatAStandingJumpGets) {
  EXPECT_EQ(feel_of("instant")[kAirControl], 100);
  EXPECT_EQ(feel_of("momentum", {"air.acceleration=0"})[kAirControl], 0);
  // 1, 2 ... 47 px/s, of 300.
  EXPECT_EQ(feel_of("momentum", {"air.acceleration=60"})[kAirControl], 8);
}

TEST(Feel, FindsTheCoyoteAndBufferWindowsWhateverElseAPressCanDo) {
  const std::vector<Words> others{{},
                                  {"jump.air_jumps=2"},
                                  {"body.shape=capsule"},
                                  {"tick_rate=144"},
                                  {"wall.jump_speed=420"},
                                  {"wall.jump_speed=420", "run.max_speed=20"}};
  for (const char* preset : {"momentum", "simple", "designed"}) {
    for (Words settings : others) {
      for (const int ticks : {0, 1, 7, 90}) {
        settings.push_back("jump.coyote_ticks=" + std::to_string(ticks));
        settings.push_back("jump.buffer_ticks=" + std::to_string(ticks));
        constexpr std::array kWindows{kCoyoteTicks, kBufferTicks};
        const Feel feel = measure_feel(builtin(), tuning(preset, settings), {.only = kWindows});
        EXPECT_EQ(feel[kCoyoteTicks], ticks) << preset << " " << settings.front();
        EXPECT_EQ(feel[kBufferTicks], ticks) << preset << " " << settings.front();
      }
    }
  }
}

/// Whether a run from any of 20 places, with one press on any tick, ends standing on `target`.
bool brute_force_reaches(const Params& params, double edge, const Rect& target) {
  constexpr int kPlaces = 20;
  const double stride = params.at("run.max_speed") / 60;
  Input run;
  run.set_button(Simulator::kRight);
  Input leap = run;
  leap.set_button(Simulator::kJump);
  for (int place = 0; place < kPlaces; ++place) {
    const Vec2 spawn{-stride * (100 + (place + 0.01) / kPlaces), 0};
    BuiltinGame game({BuiltinGame::build_level({spawn, {{-9000, 0, edge, 900}, target}}), params});
    for (int press = 0; press < 160; ++press) {
      const State before = game.save();
      for (int tick = 0; tick < 150; ++tick) game.step(leap);
      if (game.save().body.on_floor && game.save().body.position.x > target.left) return true;
      game.restore(before);
      game.step(run);
    }
  }
  return false;
}

const std::vector<Params>& athletes() {
  static const std::vector<Params> all{tuning("instant"),
                                       tuning("simple"),
                                       tuning("designed"),
                                       tuning("forgiving"),
                                       tuning("momentum", {"air.acceleration=0"}),
                                       tuning("momentum", {"jump.coyote_ticks=40"}),
                                       tuning("momentum", {"body.shape=capsule"}),
                                       tuning("designed", {"body.shape=capsule", "body.width=30"})};
  return all;
}

TEST(Feel, TheWidestGapIsThatOfBruteForce) {
  for (const Params& params : athletes()) {
    const double gap = measure_feel(builtin(), params)[kWidestGap].value_or(0);
    EXPECT_TRUE(brute_force_reaches(params, 0, {gap - 0.3, 0, 9000, 900})) << gap;
    EXPECT_FALSE(brute_force_reaches(params, 0, {gap + 0.25, 0, 9000, 900})) << gap;
  }
}

TEST(Feel, TheHighestLedgeIsThatOfBruteForce) {
  for (const Params& params : athletes()) {
    const double height = measure_feel(builtin(), params)[kHighestLedge].value_or(0);
    EXPECT_TRUE(brute_force_reaches(params, 9000, {0, 0.05 - height, 9000, 900})) << height;
    EXPECT_FALSE(brute_force_reaches(params, 9000, {0, -0.25 - height, 9000, 900})) << height;
  }
}

TEST(Feel, WhatNeverEndsHasNoValue) {
  const Feel weightless = feel_of("momentum", {"gravity.acceleration=0"});
  for (const MetricInfo& info : kMetrics) {
    EXPECT_EQ(weightless[info.metric].has_value(), info.of_running()) << info.name;
  }
  const Feel slippery = feel_of("momentum", {"run.friction=0"});
  EXPECT_EQ(slippery[kStopDistance], std::nullopt);
  EXPECT_EQ(slippery[kTurnTicks], 12);
  const Feel fatal = feel_of("momentum", {"gravity.lethal_fall_speed=100"});
  EXPECT_THAT(fatal[kJumpHeight], near(93.53, 0.01));
  EXPECT_EQ(fatal[kAirTicks], std::nullopt);
  EXPECT_EQ(feel_of("forgiving", {"jump.air_jumps=1000"})[kBufferTicks], std::nullopt);
}

TEST(Feel, WithoutAJumpOrARunTheRestIsStillMeasured) {
  const Feel grounded = feel_of("forgiving", {"jump.speed=0"});
  EXPECT_EQ(grounded[kJumpHeight], 0);
  EXPECT_EQ(grounded[kAirTicks], 0);
  EXPECT_EQ(grounded[kJumpDistance], 0);
  EXPECT_THAT(grounded[kHighestLedge], near(4, 0.01));
  const Feel rooted = feel_of("instant", {"run.max_speed=0"});
  EXPECT_EQ(rooted[kTopSpeed], 0);
  EXPECT_EQ(rooted[kJumpHeight], 85);
  EXPECT_EQ(rooted[kWidestGap], std::nullopt);
}

TEST(Feel, MeasuresHugeSpeedsAndBodies) {
  EXPECT_EQ(feel_of("instant", {"body.width=4096"})[kHighestLedge], 85);
  const Feel feel = feel_of("instant", {"run.max_speed=96000"});
  EXPECT_EQ(feel[kJumpDistance], 50 * 1600);
  EXPECT_THAT(feel[kWidestGap], near(50 * 1600, 1600));
  EXPECT_THAT(feel[kHighestLedge], near(85, 0.01));
}

/// A game with one flat level, in which it starts above the floor and jumps whenever jump is held.
class Hop {
 public:
  explicit Hop(const Setup& /*setup*/) {}

  static GameInfo info() {
    return {.name = "hop",
            .tick_rate = 10,
            .buttons = {"up"},
            .axes = {"stick"},
            .roles = {.x = "px",
                      .y = "py",
                      .on_floor = "stands",
                      .jump = "up",
                      .left = "stick",
                      .right = "stick"}};
  }
  static std::optional<std::string> build_level(const Blockout& blockout) {
    return blockout.flat ? std::optional<std::string>("") : std::nullopt;
  }

  void step(Input input) {
    vy_ = y_ == kFloor && input.held(0) ? -4 : vy_ + 1;
    x_ += 3 * input.axis(0);
    y_ = std::min(y_ + vy_, kFloor);
  }
  void observe(Fields& fields) const {
    fields("px", x_);
    fields("py", y_);
    fields("stands", y_ == kFloor);
  }

 private:
  static constexpr double kFloor = 500;
  double x_ = 70;
  double y_ = kFloor - 5;
  double vy_ = 0;
};

TEST(Feel, AGameWithOnlyAFlatLevelGetsWhatNeedsNoLedge) {
  const Feel feel = measure_feel(game_type<Hop>(), {});
  EXPECT_EQ(feel[kJumpHeight], 4 + 3 + 2 + 1);
  EXPECT_EQ(feel[kAirTicks], 9);
  EXPECT_EQ(feel[kJumpDistance], 27);
  EXPECT_EQ(feel[kTopSpeed], 30);
  EXPECT_EQ(feel[kBufferTicks], 0);
  for (const Metric metric : {kAirJumpHeight, kWidestGap, kHighestLedge, kCoyoteTicks}) {
    EXPECT_EQ(feel[metric], std::nullopt);
  }
}

TEST(Feel, NamesWhatAGameLacks) {
  const auto error_after = [](auto change) {
    GameType game = game_type<Hop>();
    return error_from([&] {
      change(game);
      return measure_feel(game, {});
    });
  };
  EXPECT_EQ(why_feel_is_unknown(game_type<Hop>()), std::nullopt);
  EXPECT_THAT(error_after([](GameType& game) { game.build_level = nullptr; }),
              HasSubstr("build_level"));
  EXPECT_THAT(error_after([](GameType& game) { game.info.roles.y = ""; }), HasSubstr("roles.y"));
  EXPECT_THAT(error_after([](GameType& game) { game.info.roles.y = "z"; }), HasSubstr("'z'"));
  EXPECT_THAT(error_after([](GameType& game) { game.info.roles.jump = ""; }),
              HasSubstr("roles.jump"));
  EXPECT_THAT(error_after([](GameType& game) { game.info.roles.right = ""; }),
              HasSubstr("roles.right"));
  EXPECT_THAT(error_after([](GameType& game) {
                game.info.roles.left = "up";
                detail::check_game_info(game.info);
              }),
              HasSubstr("two buttons, or one axis twice"));
}

}  // namespace
}  // namespace surefoot::testing
