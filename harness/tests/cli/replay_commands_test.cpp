#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/hopper.hpp"
#include "support/lander.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

class ReplayCommands : public ::testing::Test {
 protected:
  /// The output of a command that must succeed with no warning.
  std::string run(const Words& words) {
    const Outcome outcome = run_cli(game, words);
    EXPECT_EQ(outcome.exit, 0);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  }

  std::string refusal(const Words& words) {
    const Outcome outcome = run_cli(game, words);
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_EQ(outcome.out, "");
    return outcome.err;
  }

  void record(std::string_view text, Words flags = {}) {
    flags.insert(flags.begin(), {"record", scratch.write("a.inputs", text), "-o", replay});
    run(flags);
  }

  void expect_script_gives_the_same_run() {
    const std::string script = scratch.path("elsewhere/b.inputs");
    const std::string again = scratch.path("again.replay");
    run({"script", replay, "-o", script});
    run({"record", script, "-o", again});
    EXPECT_EQ(run({"trace", again}), run({"trace", replay}));
  }

  GameType game = game_type<Lander>();
  Scratch scratch;
  std::string replay = scratch.path("a.replay");
  std::string level = scratch.write("ten.txt", "10");
};

TEST_F(ReplayCommands, TraceShowsWhatWasRecordedEvenIfAnExpectationFails) {
  record("level ten.txt\n1\n1 burn lamp steer=0.5\nexpect landed\n");
  EXPECT_EQ(run({"trace", replay}),
            "tick,altitude,sink,drift,crashed,landed,phase,signals\n"
            "0,10,0,0,0,0,flying,\n"
            "1,9.75,0.25,0,0,0,flying,\n"
            "2,9.75,0,0.5,0,0,flying,flame|light\n");
}

TEST_F(ReplayCommands, TraceQuotesNames) {
  game = game_type<Hopper>();
  record("");
  EXPECT_EQ(run({"trace", replay}), "tick,\"height, \"\"true\"\"\"\n0,0\n");
}

TEST_F(ReplayCommands, TheLevelIsTheFlagsThenTheScriptsThenTheGames) {
  record("level gone.txt\n1", {"--level", level});
  EXPECT_EQ(read_replay(replay).trace.at(0, 0), 10);
  record("1");
  EXPECT_EQ(read_replay(replay).trace.at(0, 0), 100);
}

TEST_F(ReplayCommands, LongHoldsSurviveBatchesAndBlocks) {
  const std::string lines = "256\n9000 lamp\n1 burn\n743 steer=-1\n";
  record(lines, {"--set", "world.gravity=0"});
  EXPECT_EQ(run({"script", replay}), lines);
  // One burn rises by 0.5 on each of the last 744 ticks.
  EXPECT_THAT(run({"trace", replay}), EndsWith("\n10000,472,-0.5,-743,0,0,flying,\n"));
}

TEST_F(ReplayCommands, ASavedScriptNamesTheWholeSetup) {
  record("level ten.txt\n3\n4 burn steer=0.1234",
         {"--tuning", scratch.write("t.toml", "preset = 'mars'"), "--set", "engine.thrust=0.7",
          "--seed", "5"});
  expect_script_gives_the_same_run();
  scratch.write("ten.txt", "11");
  EXPECT_THAT(run_cli(game, {"script", replay, "-o", scratch.path("c.inputs")}).err,
              HasSubstr("has changed"));
}

TEST_F(ReplayCommands, ASavedScriptKeepsAValueThatWasSetOverItsGoal) {
  game = game_type<Hopper>();
  record("set hop.height=6\nset fall.ticks=2\n1 hop", {"--set", "hop.speed=50"});
  EXPECT_EQ(read_replay(replay).trace.at(1, 0), 50 - 6.0 / 2);
  expect_script_gives_the_same_run();
}

TEST_F(ReplayCommands, AReplaySavedOutsideItsProjectNamesTheProjectsTuning) {
  scratch.write("project/surefoot.toml", "tuning = 'mars'");
  const std::string script = scratch.write("project/a.inputs", "2");
  run({"record", script, "-o", replay});
  EXPECT_EQ(read_replay(replay).header.recipe.tuning, "mars");
  run({"record", script, "-o", scratch.path("project/tests/a.replay")});
  EXPECT_EQ(read_replay(scratch.path("project/tests/a.replay")).header.recipe.tuning, "");
}

TEST_F(ReplayCommands, NoCommandOverwritesItsOwnSources) {
  const std::string tuning = scratch.write("t.toml", "preset = 'mars'");
  record("level ten.txt\ntuning t.toml\n1");
  const std::string script = scratch.path("a.inputs");
  if (!kIsPosix) GTEST_SKIP() << "the rest needs links";
  std::filesystem::create_symlink(level, scratch.path("link"));
  const std::vector<Words> attempts{
      {"record", script, "-o", script}, {"record", script, "-o", scratch.path("link")},
      {"record", script, "-o", tuning}, {"script", replay, "-o", replay},
      {"script", replay, "-o", level},  {"recover", replay, "-o", replay}};
  for (const Words& words : attempts) {
    const std::string before = read_file(words.back());
    EXPECT_THAT(refusal(words), HasSubstr("would be lost"));
    EXPECT_EQ(read_file(words.back()), before);
  }
}

TEST_F(ReplayCommands, AFailedRecordingLeavesTheOldOne) {
  record("1");
  const std::string before = read_file(replay);
  const std::string script = scratch.write("bad.inputs", "1\n2 brun");
  EXPECT_THAT(refusal({"record", script, "-o", replay}), HasSubstr(script + ":2: "));
  EXPECT_THAT(refusal({"record", scratch.path("a.inputs"), "--spawn", "1,2", "-o", replay}),
              HasSubstr("load_level"));
  EXPECT_EQ(read_file(replay), before);
}

TEST_F(ReplayCommands, InfoDescribesTheRun) {
  record("30", {"--seed", "18446744073709551615", "--set", "engine.thrust=1", "--level",
                scratch.write("caf\xE9", "5")});
  const auto info = nlohmann::json::parse(run({"info", replay, "--json"}));
  EXPECT_EQ(info.at("ticks"), 30);
  EXPECT_EQ(info.at("seconds"), 1.5);
  EXPECT_EQ(info.at("format_version"), 1);
  EXPECT_EQ(info.at("seed").get<std::uint64_t>(), UINT64_MAX);
  EXPECT_EQ(info.at("params").at("engine.thrust"), 1);
  const std::string text = run({"info", replay});
  EXPECT_THAT(text, HasSubstr("30 ticks (1.50 s)"));
  EXPECT_THAT(text, HasSubstr("the default (the values of moon)"));
}

TEST_F(ReplayCommands, OnlyRecoverReadsACutReplay) {
  record("100000 lamp");
  const std::string whole = run({"trace", replay});
  const std::string bytes = read_file(replay);
  const std::string cut = scratch.write("cut.replay", bytes.substr(0, bytes.size() - 40));
  for (const char* command : {"trace", "script", "info"}) {
    EXPECT_THAT(refusal({command, cut}), HasSubstr(cut));
  }
  const std::string saved = scratch.path("saved.replay");
  const auto report = nlohmann::json::parse(run({"recover", cut, "-o", saved, "--json"}));
  EXPECT_GT(report.at("ticks"), 0);
  EXPECT_EQ(report.at("ticks"), read_replay(saved).inputs.size());
  EXPECT_TRUE(whole.starts_with(run({"trace", saved})));
}

TEST_F(ReplayCommands, RecoverWarnsIfNoInputIsLeft) {
  record("30 lamp");
  const std::string bytes = read_file(replay);
  const std::string cut = scratch.write("cut.replay", bytes.substr(0, bytes.size() - 40));
  const Outcome outcome = run_cli(game, {"recover", cut, "-o", scratch.path("saved.replay")});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, HasSubstr("Recovered 0 ticks"));
  EXPECT_THAT(outcome.err, HasSubstr(cut + ": only the setup and tick 0 are left"));
}

TEST_F(ReplayCommands, AScriptKeepsASeedThatTheGameChose) {
  record("3", {"--seed", "7"});
  Replay own = read_replay(replay);
  own.header.recipe.seed.reset();
  write_replay(replay, own);
  expect_script_gives_the_same_run();
}

TEST_F(ReplayCommands, TheLimitOfAScriptFollowsTheTuningsTickRate) {
  game.info.params.push_back(
      {.key = "rate", .kind = ParamKind::kInteger, .initial = 20, .min = 1, .max = 50});
  game.info.roles.tick_rate = "rate";
  scratch.write("high.txt", "1000");
  // 100 hours are 360,000 seconds.
  const std::string script = scratch.write("a.inputs", "level high.txt\nset rate=1\n360000\n1");
  EXPECT_THAT(refusal({"record", script, "-o", replay}), HasSubstr(":4: the script is longer"));
  EXPECT_THAT(run_cli(game, {"test", script}).err, HasSubstr(":4: the script is longer"));
  EXPECT_EQ(parse_script("18000000", script, game.info).holds.size(), 1);
  EXPECT_THAT(error_from([&] { return parse_script("18000001", script, game.info); }),
              HasSubstr("100 hours"));
}

TEST_F(ReplayCommands, TestNamesTheReplayThatHoldsAStaleSetting) {
  record("3");
  Replay stale = read_replay(replay);
  stale.header.recipe.settings.push_back({"engine.gone", "1"});
  write_replay(replay, stale);
  std::filesystem::remove(scratch.path("a.inputs"));
  EXPECT_THAT(run_cli(game, {"test", replay}).err,
              HasSubstr(replay + ": unknown tuning key 'engine.gone'"));
}

TEST_F(ReplayCommands, ParamsShowsTheResolvedValueOfEveryKey) {
  game = game_type<Hopper>();
  const auto document = nlohmann::json::parse(
      run({"params", "--json", "--tuning", "designed", "--set", "hop.held=1"}));
  nlohmann::json values;
  for (const auto& row : document.at("params")) {
    values[row.at("key").get<std::string>()] = row.at("value");
  }
  EXPECT_EQ(values, nlohmann::json::parse(R"({"hop.speed": 16, "hop.height": 8, "hop.count": 0,
      "hop.held": true, "fall.speed": 1, "fall.ticks": 0, "body.shape": "box",
      "body.radius": null})"));
  EXPECT_THAT(run({"params", "--tuning", "plain"}),
              ::testing::ContainsRegex("hop.speed +10 +px/s +0 to 100\n"));
  EXPECT_THAT(run({"params", "--tuning", "plain", "--markdown"}),
              HasSubstr(R"(| `hop.held` | false |  | true or false | \<b\>Held\</b\> \| not |)"));
}

}  // namespace
}  // namespace surefoot::testing
