// Every headless command, on a game that is described at run time.
#include "support/runtime_game.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// A jump of 12 is back at its height after 25 ticks, and may still land on the next: 104 px on. The
// gap is 80 px wide, from x = 200. So a press works from tick 45, which starts at x = 176, to tick
// 51, which starts at 200.
class RuntimeGame : public ::testing::TestWithParam<bool> {
 protected:
  RuntimeGame() {
    files.write(
        "tests/gap.inputs",
        "level ../gap.level\n45 elf_east\n5 elf_east elf_hop\n60 elf_east\nexpect elf_won\n");
    output_of({"test", tests, "--update"});
  }

  std::string output_of(const Words& words, int exit = 0) {
    const Outcome outcome = run_cli(game, words);
    EXPECT_EQ(outcome.exit, exit) << words.front() << ": " << outcome.out << outcome.err;
    return outcome.out;
  }

  nlohmann::json json_of(Words words, int exit = 0) {
    words.emplace_back("--json");
    return nlohmann::json::parse(output_of(words, exit));
  }

  std::shared_ptr<RuntimeEngine> engine = std::make_shared<RuntimeEngine>("elf", GetParam());
  GameType game = game_of(engine);
  Scratch files;
  std::string level =
      files.write("gap.level", "spawn 0 0 solid -99 0 200 9 solid 280 0 900 9 goal 400 -50 450 1");
  std::string tests = files.path("tests");
  std::string script = files.path("tests/gap.inputs");
  std::string golden = files.path("tests/gap.replay");
  std::string output = files.path("out.replay");
};

TEST_P(RuntimeGame, RecordsAndDescribesItsRuns) {
  output_of({"record", script, "-o", output, "--set", "elf.speed=5"});
  EXPECT_THAT(output_of({"trace", output}), HasSubstr("\n2,10,0,1,0,0,0\n"));
  EXPECT_THAT(output_of({"script", output}), HasSubstr("5 elf_east elf_hop\n"));
  EXPECT_EQ(json_of({"info", output})["buttons"][2], "elf_hop");
  EXPECT_EQ(json_of({"recover", output, "-o", files.path("again.replay")})["ticks"], 110);
  EXPECT_EQ(json_of({"diff", golden, output}, 1)["first_divergence"]["field"], "elf_x");
  EXPECT_EQ(json_of({"params", "--set", "elf.hat=elf_helmet"})["params"][2]["value"], "elf_helmet");
  EXPECT_EQ(json_of({"level", level})["shapes"], 2);
  output_of({"verify", golden, "--rewind"});
}

TEST_P(RuntimeGame, IsTestedSweptAndDrawn) {
  output_of({"test", tests});
  output_of({"test", tests, "--set", "elf.jump=11", "--repair", "--allow-drift", "--html",
             files.path("r.html")});
  EXPECT_THAT(read_file(files.path("r.html")), HasSubstr("elf.jump"));
  // A jump of J covers 4 * (2J + 2) px, and from the very edge it needs 80.
  const auto rows =
      json_of({"sweep", tests, "--vary", "elf.jump=8,9", "--repair", "--budget", "300000"})["rows"];
  EXPECT_EQ(rows[0]["verdicts"]["gap"], "broken");
  EXPECT_EQ(rows[1]["verdicts"]["gap"], "repaired");
  for (const char* picture : {"run.svg", "run.gif"}) {
    output_of({"render", golden, "-o", files.path(picture)});
    EXPECT_GT(read_file(files.path(picture)).size(), 500);
  }
  output_of({"init", files.path("new")});
  output_of({"test", files.path("new")});
}

TEST_P(RuntimeGame, HasTheWindowsAndTheFeelThatArithmeticGives) {
  const auto press = json_of({"slack", golden})["presses"][0];
  EXPECT_EQ(press["earliest"], 45);
  EXPECT_EQ(press["latest"], 51);
  // 12 + 11 + ... + 1 = 78, and 10 + 9 + ... + 1 = 55.
  EXPECT_THAT(output_of({"feel"}), ::testing::ContainsRegex("jump_height +px +78\n"));
  output_of(
      {"fit", "--want", "jump_height=55", "--vary", "elf.jump", "-o", files.path("fit.toml")});
  EXPECT_THAT(read_file(files.path("fit.toml")), HasSubstr("jump = 10\n"));
}

TEST_P(RuntimeGame, ThatDrawsNoGoalIsSearchedAndThenToldSo) {
  const std::string aimless = files.write("aimless.level", "spawn 0 0 solid -50 0 50 10");
  EXPECT_THAT(output_of({"solve", aimless, "-o", output, "--budget", "2000"}, 1),
              HasSubstr("The level draws no goal"));
}

TEST_P(RuntimeGame, IsSearchedInBatchesAndByOneSession) {
  for (const Words& search : {Words{"solve", level, "-o", output},
                              Words{"repair", golden, "-o", output, "--set", "elf.jump=11"},
                              Words{"slack", golden}, Words{"feel"}}) {
    engine->traffic = {};
    output_of(search);
    EXPECT_GT(engine->traffic.ticks, 8 * engine->traffic.calls) << search.front();
    // Besides the search's own, a command may start games to load a goal, confirm or record.
    EXPECT_LE(engine->traffic.sessions, 7) << search.front();
    const Trace trace = read_replay(output).trace;
    EXPECT_EQ(trace.at(trace.rows() - 1, 4), 1) << search.front();
  }
}

TEST_P(RuntimeGame, ReleasesTheSnapshotsOfEachJumpOnceItIsMeasured) {
  std::string lines = "level ../gap.level\n";
  for (int jump = 0; jump < 50; ++jump) lines += "30\n1 elf_hop\n";
  engine->traffic = {};
  EXPECT_EQ(json_of({"slack", files.write("tests/hops.inputs", lines)})["presses"].size(), 50);
  EXPECT_LE(engine->traffic.most_snapshots, 60);
}

INSTANTIATE_TEST_SUITE_P(, RuntimeGame, ::testing::Bool(), [](const auto& each) {
  return each.param ? "WithSnapshots" : "WithoutSnapshots";
});

TEST(RuntimeDescription, OutlivesItsEngineAndIsNotSharedBetweenGames) {
  const GameInfo elf = game_of(std::make_shared<RuntimeEngine>("elf", true)).info;
  const GameInfo imp = game_of(std::make_shared<RuntimeEngine>("imp", true)).info;
  EXPECT_EQ(elf.params[2].choices[1], "elf_helmet");
  EXPECT_EQ(imp.params[0].key, "imp.speed");
  EXPECT_THAT(
      error_from([] { return game_of(std::make_shared<RuntimeEngine>("Two words", true)); }),
      HasSubstr("scripts can't spell"));
}

}  // namespace
}  // namespace surefoot::testing
