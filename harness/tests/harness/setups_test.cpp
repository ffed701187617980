#include "surefoot/harness/setups.hpp"

#include <gmock/gmock.h>

#include "support/hopper.hpp"
#include "support/lander.hpp"
#include "support/scratch.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Setups : public ::testing::Test {
 protected:
  double gravity(const Recipe& recipe, const Recipe& overrides = {}) {
    return SetupLoader(lander, overrides)
        .load(recipe, scratch.path("tests"))
        .setup.params.at("world.gravity");
  }

  Params hopper_file(std::string_view text) {
    return SetupLoader(hopper)
        .load({.tuning = scratch.write("t.toml", text)}, scratch.path())
        .setup.params;
  }

  Scratch scratch;
  GameType lander = game_type<Lander>();
  GameType hopper = game_type<Hopper>();
};

TEST_F(Setups, EachSourceOfATuningOverridesTheOnesBefore) {
  EXPECT_EQ(gravity({}), 0.25);
  scratch.write("surefoot.toml", "tuning = 'tunings/heavy.toml'\n[roles]\nsolid = ['a']");
  scratch.write("tunings/heavy.toml", "world.gravity = 2");
  EXPECT_EQ(gravity({}), 2);
  EXPECT_EQ(gravity({.tuning = "mars"}), 0.5);
  EXPECT_EQ(gravity({.tuning = "mars"}, {.tuning = "moon"}), 0.25);
  const Recipe script{.settings = {{"world.gravity", "3"}}};
  EXPECT_EQ(gravity(script, {.tuning = "moon"}), 3);
  EXPECT_EQ(gravity(script, {.settings = {{"world.gravity", "4"}}}), 4);
}

TEST_F(Setups, AProjectsTuningMayHaveBackslashesButNotBeEmpty) {
  scratch.write("tunings/new.toml", "world.gravity = 2");
  scratch.write("surefoot.toml", R"(tuning = "tunings\new.toml")");
  EXPECT_EQ(gravity({}), 2);
  scratch.write("surefoot.toml", "tuning = ''");
  EXPECT_THAT(error_from([&] { return gravity({}); }), HasSubstr(":1: 'tuning' is empty"));
}

TEST_F(Setups, ATuningFileTakesAPresetTablesDottedKeysAndEveryKind) {
  const Params params =
      hopper_file("Preset = 'Designed'\nbody.shape = 'ball'\n[HOP]\ncount = 2\nheld = true");
  EXPECT_EQ(params.at("hop.speed"), 16);
  EXPECT_EQ(params.at("body.shape"), 1);
  EXPECT_EQ(params.at("hop.count"), 2);
  EXPECT_EQ(params.at("hop.held"), 1);
  EXPECT_EQ(hopper_file("hop.speed = 0.30000000000000004").at("hop.speed"), 0.1 + 0.2);
}

TEST_F(Setups, AMistakeInATuningFileIsReportedAtItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"[hop]\nsped = 1", "did you mean 'hop.speed'?"},
      {"[hop]\nspeed = 101", "0 to 100"},
      {"[hop]\nspeed = 1,5", "decimal comma"},
      {"[hop]\nspeed = '1'", "a number"},
      {"[hop]\nspeed = nan", "finite"},
      {"[hop]\nheld = 'yes'", "true or false"},
      {"[hop]\npreset = 'plain'", "top of the file"},
      {"\npreset = 'plane'", "did you mean 'plain'?"},
      {"\npresett = 'plain'", "did you mean 'preset'?"},
      {"hop.height = 1\nhop.speed = 1", "both are given"},
      {"hop.speed = 1\nHop.Speed = 2", "twice"},
  };
  for (const auto& mistake : mistakes) {
    const std::string error = error_from([&] { return hopper_file(mistake.first); });
    EXPECT_THAT(error, StartsWith(scratch.path("t.toml") + ":2: "));
    EXPECT_THAT(error, HasSubstr(mistake.second));
  }
}

TEST_F(Setups, AMissingFileIsBlamedOnTheLineThatNamesIt) {
  const Recipe recipe{.level = scratch.path("gone"), .level_place = "a.inputs:1"};
  EXPECT_THAT(error_from([&] { return gravity(recipe); }),
              StartsWith("a.inputs:1: " + scratch.path("gone")));
  const std::string project = scratch.write("surefoot.toml", "\ntuning = 'gone.toml'");
  EXPECT_THAT(error_from([&] { return gravity({}); }), StartsWith(project + ":2: "));
}

TEST_F(Setups, ALoaderReadsALevelOnce) {
  const Recipe recipe{.level = scratch.write("level", "7")};
  SetupLoader loader(lander);
  EXPECT_EQ(loader.load(recipe, scratch.path()).setup.level, "7");
  scratch.write("level", "8");
  EXPECT_EQ(loader.load(recipe, scratch.path()).setup.level, "7");
  EXPECT_EQ(SetupLoader(lander).load(recipe, scratch.path()).setup.level, "8");
}

TEST_F(Setups, AScriptCannotGiveAValueAndItsGoal) {
  const Recipe script{.settings = {{"hop.height", "1", "a:1"}, {"hop.speed", "1", "a:2"}}};
  EXPECT_THAT(error_from([&] { return SetupLoader(hopper).load(script, scratch.path()); }),
              StartsWith("a:2: hop.speed is derived"));
}

TEST_F(Setups, AReplayOfAnotherGameOrANewerRevisionDoesNotFit) {
  ReplayHeader header = make_header(lander.info, {});
  const auto misfit = [&](const GameType& game) {
    return error_from([&] { check_replay_fits(game.info, header, "r"); });
  };
  EXPECT_EQ(misfit(lander), "no error");
  EXPECT_THAT(misfit(hopper), HasSubstr("'lander'"));
  header.setup.revision = 1;
  EXPECT_THAT(misfit(lander), HasSubstr("newer release"));
}

TEST_F(Setups, RunInputsStartsWithTickZero) {
  const Trace trace = run_inputs(lander, {.level = "10"}, std::vector<Input>(2));
  ASSERT_EQ(trace.rows(), 3U);
  EXPECT_EQ(trace.at(0, 0), 10);
  EXPECT_EQ(trace.at(2, 0), 10 - 0.25 - 0.5);
}

}  // namespace
}  // namespace surefoot::testing
