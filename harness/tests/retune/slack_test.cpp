#include "surefoot/harness/slack.hpp"

#include "retune/support.hpp"

namespace surefoot::testing {
namespace {

using Slack = Retune;

/// Which ledge of `kTwoGaps` the first jump from `tick` on lands on, by the game's own events: 3
/// for the goal, and -1 for none.
int ledge_reached(const Trace& trace, std::size_t tick, std::size_t next_press) {
  while (tick < std::min(next_press, trace.rows()) && !jumps_at(trace, tick)) ++tick;
  if (tick >= next_press) return -1;
  for (; tick < trace.rows() && value(trace, tick, "dead") == 0; ++tick) {
    if (value(trace, tick, "finished") != 0) return 3;
    if (value(trace, tick, "on_floor") != 0) return static_cast<int>(value(trace, tick, "x") / 400);
  }
  return -1;
}

/// Plays the whole run afresh for every tick that a press could have.
Json brute_force(const Replay& replay, const std::vector<std::size_t>& presses, std::size_t hold) {
  const GameType game = game_type<BuiltinGame>();
  Json windows = Json::array();
  for (std::size_t i = 0; i < presses.size(); ++i) {
    const std::size_t next = i + 1 < presses.size() ? presses[i + 1] : replay.inputs.size();
    const auto ledge = [&](std::size_t tick) {
      std::vector<Input> inputs = replay.inputs;
      for (std::size_t k = 0; k < hold; ++k)
        inputs[presses[i] - 1 + k].set_button(Simulator::kJump, false);
      for (std::size_t k = 0; k < hold; ++k) inputs[tick - 1 + k].set_button(Simulator::kJump);
      return ledge_reached(run_inputs(game, replay.header.setup, inputs), tick, next);
    };
    std::size_t earliest = presses[i];
    std::size_t latest = presses[i];
    while (ledge(earliest - 1) == ledge(presses[i])) --earliest;
    while (ledge(latest + 1) == ledge(presses[i])) ++latest;
    windows.push_back({{"tick", presses[i]}, {"earliest", earliest}, {"latest", latest}});
  }
  return windows;
}

TEST_F(Slack, EqualsBruteForceWithAndWithoutSnapshots) {
  for (const char* lines : {"", "jump.coyote_ticks = 6\njump.buffer_ticks = 6", "jump.speed = 412",
                            "body.shape = \"capsule\""}) {
    retune(lines);
    record(kTwoGaps, kTwoJumps);
    const Json expected = brute_force(read_replay(golden), {49, 130}, 30);
    EXPECT_EQ(json_of({"slack", golden})["presses"], expected) << lines;
    EXPECT_EQ(json_of<PlainGame>({"slack", golden})["presses"], expected) << lines;
  }
}

TEST_F(Slack, CoyoteTimeAddsItsTicksAtTheLateEnd) {
  record(kTwoGaps, kTwoJumps);
  const auto first = [&](const char* setting) {
    return json_of({"slack", golden, "--set", setting})["presses"][0];
  };
  const Json two = first("jump.coyote_ticks=2");
  const Json five = first("jump.coyote_ticks=5");
  EXPECT_EQ(five["earliest"], two["earliest"]);
  EXPECT_EQ(five["latest"], two["latest"].get<int>() + 3);
}

TEST_F(Slack, OnOpenGroundOnlyTheRunAndTheNeighboursLimitAPress) {
  retune("jump.air_jumps = 1");
  record("spawn = [0, 0]\n" + solid(-100, 0, 200),
         "level ../level.toml\n9\n5 jump\n9\n5 jump\n90\n");
  const Json presses = json_of({"slack", golden})["presses"];
  ASSERT_EQ(presses.size(), 2);
  // The second press is at tick 24, and a released tick must part the two.
  EXPECT_EQ(presses[0], (Json{{"tick", 10}, {"earliest", 1}, {"latest", 18}}));
  EXPECT_EQ(presses[1], (Json{{"tick", 24}, {"earliest", 16}, {"latest", 118}}));
}

TEST_F(Slack, AHillIsOneStretchOfGround) {
  record("spawn = [40, 400]\n" + solid(0, 400, 300) +
             "[[solid]]\npolygon = [[400, 440], [900, 340], [900, 500], [400, 500]]\n",
         "level ../level.toml\n50 right\n30 right jump\n40 right\n");
  const Json press = json_of({"slack", golden})["presses"][0];
  // At 5 px a tick, these land over 15 px apart in height.
  EXPECT_GE(press["latest"].get<int>() - press["earliest"].get<int>(), 20);
}

TEST_F(Slack, LeavesOutASwallowedPressAndGivesAFatalJumpNoWindow) {
  record(kTwoGaps,
         "level ../level.toml\n30 right\n20 right jump\n5 right\n5 right jump\n99 right\n");
  EXPECT_EQ(json_of({"slack", golden})["presses"],
            Json::parse(R"([{"tick": 31, "earliest": null, "latest": null}])"));
  EXPECT_TRUE(says(run({"slack", golden}).out, "doesn't land alive"));
}

TEST_F(Slack, UsesTheStoredSetupIfTheFilesHaveGone) {
  record(kTwoGaps, kTwoJumps);
  const Outcome with_files = run({"slack", golden});
  std::filesystem::remove(files.path("level.toml"));
  const Outcome without = run({"slack", golden});
  EXPECT_EQ(without.out, with_files.out);
  EXPECT_TRUE(says(without.err, "using the setup stored in the replay"));
}

TEST_F(Slack, TestReportsAWindowThatShrankThoughNoBitChanged) {
  record(kTwoGaps, kTwoJumps);
  const int before = result({"--min-slack", "1"})["presses"][0]["window"];
  // 15 px are 3 ticks of running.
  std::string shorter = kTwoGaps;
  files.write("level.toml", shorter.replace(shorter.find("300"), 3, "285"));
  const std::string line = fmt::format("first jump: {} ticks, now {}", before, before - 3);
  EXPECT_FALSE(says(run({"test", tests}).out, line));
  for (const Words& asked : {Words{"--slack"}, {"--repair"}, {"--markdown", files.path("a.md")}}) {
    Words words{"test", tests};
    words.insert(words.end(), asked.begin(), asked.end());
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.exit, 0);
    EXPECT_TRUE(says(outcome.out, line));
  }
  EXPECT_TRUE(says(read_file(files.path("a.md")), line));
}

TEST_F(Slack, MinSlackBreaksATestOneTickPastItsNarrowestWindow) {
  record(kTwoGaps, kTwoJumps);
  const Json presses = result({"--min-slack", "1"})["presses"];
  const int narrowest = std::min(presses[0]["window"].get<int>(), presses[1]["window"].get<int>());
  EXPECT_EQ(result({"--min-slack", std::to_string(narrowest)})["verdict"], "identical");
  EXPECT_EQ(result({"--min-slack", std::to_string(narrowest + 1)})["verdict"], "broken");
}

TEST_F(Slack, NamesTheRoleThatAGameLacks) {
  files.write("lander/a.inputs", "level a.txt\n1\n");
  for (const Words& words : {Words{"slack", files.path("lander/a.inputs")},
                             {"test", files.path("lander"), "--min-slack", "3"}}) {
    const Outcome outcome = run<Lander>(words);
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_TRUE(says(outcome.err, "roles.on_floor"));
  }
}

}  // namespace
}  // namespace surefoot::testing
