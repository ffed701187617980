#include "surefoot/core/tuning.hpp"

#include <gmock/gmock.h>

#include "support/hopper.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/any_game.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;
using Texts = std::vector<std::vector<std::string>>;

Params resolve(const char* preset, const Texts& texts) {
  std::vector<Layer> layers;
  for (const auto& lines : texts) {
    Layer& layer = layers.emplace_back();
    for (const std::string& line : lines) layer.push_back(parse_setting(line, "f"));
  }
  return resolve_tuning(Hopper::info(), find_preset(Hopper::info(), preset), layers);
}

std::string refusal(const Texts& texts) {
  return error_from([&] { return resolve("plain", texts); });
}

TEST(Tuning, TheLaterOfAValueAndItsGoalWins) {
  EXPECT_EQ(resolve("plain", {}).at("hop.speed"), 10);
  EXPECT_EQ(resolve("designed", {}).at("hop.speed"), 16);
  EXPECT_EQ(resolve("plain", {{"hop.speed=3"}, {"hop.height=7"}}).at("hop.speed"), 14);
  const Params pinned = resolve("designed", {{"hop.speed=3"}});
  EXPECT_EQ(pinned.at("hop.speed"), 3);
  EXPECT_EQ(pinned.at("hop.height"), 8);
}

TEST(Tuning, OneLayerGivesAValueOrItsGoalUnlessTheGoalIsOff) {
  EXPECT_THAT(refusal({{"hop.speed=3", "hop.height=7"}}), HasSubstr("both are given"));
  EXPECT_EQ(resolve("designed", {{"hop.speed=3", "hop.height=0"}}).at("hop.speed"), 3);
}

TEST(Tuning, ADerivedValueOutOfRangeBlamesItsGoal) {
  EXPECT_EQ(resolve("plain", {{"hop.height=50"}}).at("hop.speed"), 100);
  EXPECT_EQ(refusal({{"hop.height=51"}}),
            "f: hop.height = 51 needs hop.speed = 102, which must be 0 to 100; change the design "
            "goals");
}

TEST(Tuning, HoldsOnlyTheKeysThatApply) {
  EXPECT_FALSE(resolve("plain", {}).contains("body.radius"));
  EXPECT_EQ(resolve("plain", {{"body.radius=2", "Body.Shape=BALL"}}).at("body.radius"), 2);
  EXPECT_THAT(refusal({{"body.radius=2"}}), HasSubstr("applies only when body.shape=ball"));
  EXPECT_FALSE(resolve("plain", {{"body.shape=ball", "body.radius=2"}, {"body.shape=box"}})
                   .contains("body.radius"));
}

TEST(Tuning, ABadSettingSaysWhatWouldBeRight) {
  EXPECT_EQ(refusal({{"hop.sped=1"}}),
            "f: unknown tuning key 'hop.sped'; did you mean 'hop.speed'?");
  EXPECT_EQ(refusal({{"hop.speed=-1"}}), "f: hop.speed can't be -1; it must be 0 to 100");
  EXPECT_THAT(refusal({{"hop.count=1.5"}}), HasSubstr("a whole number, 0 to 3"));
  EXPECT_THAT(refusal({{"hop.held=2"}}), HasSubstr("true or false"));
  EXPECT_THAT(refusal({{"body.shape=cone"}}), HasSubstr("box or ball"));
  EXPECT_THAT(refusal({{"hop.speed="}}), HasSubstr("KEY=VALUE"));
}

TEST(Params, AStoredValueIsCheckedAndAnAbsentOneImplied) {
  const ParamInfo param{.key = "grace", .initial = 6, .min = 0, .max = 30, .absent = 0};
  EXPECT_EQ(param_value(param, {}), 0);
  EXPECT_EQ(param_value(param, {{"grace", 30}}), 30);
  for (const double bad : {31.0, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_THROW(static_cast<void>(param_value(param, {{"grace", bad}})), Error);
  }
}

TEST(TickRate, ComesFromTheParameterThatHasTheRole) {
  GameInfo game = Hopper::info();
  EXPECT_EQ(tick_rate(game, {{"hop.speed", 30}}), 60);
  game.roles.tick_rate = "hop.speed";
  EXPECT_EQ(tick_rate(game, {{"hop.speed", 30}}), 30);
}

TEST(GameInfo, OneThatCannotWorkIsRefused) {
  const auto error_after = [](void (*change)(GameInfo&)) {
    GameInfo game = Hopper::info();
    change(game);
    return error_from([&] { detail::check_game_info(game); });
  };
  EXPECT_EQ(error_after([](GameInfo&) {}), "no error");
  EXPECT_THAT(error_after([](GameInfo& g) { g.axes = {"hop"}; }), HasSubstr("two controls"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.buttons = {"a b"}; }), HasSubstr("can't spell"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.roles.jump = "x"; }), HasSubstr("not a button"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.tick_rate = 0; }), HasSubstr("tick rate"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.derive = nullptr; }), HasSubstr("design goal"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.params[0].initial = -1; }), HasSubstr("starts at"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.presets[0].values["x"] = 1; }), HasSubstr("preset"));
  EXPECT_THAT(error_after([](GameInfo& g) { g.params[6].only_when = "body.shape=box"; }),
              HasSubstr("circular"));
}

TEST(Fields, RefuseRepeatedNamesLostBitsAndAChangingList) {
  std::vector<Field> columns;
  Fields names(columns);
  names("x", 1.0);
  EXPECT_THAT(error_from([&] { names("x", true); }), HasSubstr("two fields"));
  EXPECT_THAT(error_from([&] { names("hash", UINT64_MAX); }), HasSubstr("2^53"));

  std::vector<double> row(1);
  Fields values(row);
  EXPECT_THAT(error_from([&] { values.finish(); }), HasSubstr("list of fields changed"));
  values("x", 2.0);
  EXPECT_THAT(error_from([&] { values("y", 3.0); }), HasSubstr("list of fields changed"));
  EXPECT_EQ(row[0], 2);
}

TEST(Fields, TakeNothingThatWouldTurnIntoAFlag) {
  enum Gait { kStand, kWalk, kRun };
  struct Fixed {
    operator float() const { return 1; }
  };
  EXPECT_FALSE((std::invocable<Fields&, const char*, Gait>));
  EXPECT_FALSE((std::invocable<Fields&, const char*, Fixed>));
  EXPECT_FALSE((std::invocable<Fields&, const char*, const char*>));
  EXPECT_TRUE((std::invocable<Fields&, const char*, const bool&>));
  EXPECT_TRUE((std::invocable<Fields&, const char*, std::int8_t>));
  EXPECT_TRUE((std::invocable<Fields&, const char*, float&>));
}

}  // namespace
}  // namespace surefoot::testing
