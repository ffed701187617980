#include "surefoot/harness/repair.hpp"

#include <regex>

#include "retune/support.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::testing {
namespace {

using Repairing = Retune;

constexpr const char* kWeakJump = "jump.speed = 385";

bool finishes_alive(const Trace& trace) {
  return value(trace, trace.rows() - 1, "finished") == 1 &&
         value(trace, trace.rows() - 1, "dead") == 0;
}

int jumps_in(const Trace& trace) {
  int jumps = 0;
  for (std::size_t tick = 0; tick < trace.rows(); ++tick) jumps += jumps_at(trace, tick) ? 1 : 0;
  return jumps;
}

int count_edits(const Json& repair, const char* kind) {
  return static_cast<int>(std::ranges::count_if(
      repair["edits"], [&](const Json& edit) { return edit["kind"] == kind; }));
}

TEST_F(Repairing, KeepsTheJumpsAndCentresThemWithAndWithoutSnapshots) {
  record(kTwoGaps, kTwoJumps);
  retune(kWeakJump);
  ASSERT_EQ(result()["verdict"], "broken");
  for (const bool plain : {false, true}) {
    const Words words{"repair", golden, "-o", output};
    const Json repair = plain ? json_of<PlainGame>(words) : json_of(words);
    EXPECT_EQ(count_edits(repair, "search"), 0);
    EXPECT_EQ(repair["edits"][0]["what"], "jump");
    EXPECT_EQ(repair["edits"][0]["tick"], 49);
    EXPECT_GT(repair["edits"][0]["ticks"], 0);

    const Trace trace = read_replay(output).trace;
    EXPECT_TRUE(finishes_alive(trace));
    EXPECT_EQ(jumps_in(trace), 2);
    EXPECT_EQ(run({"verify", output}).exit, 0);
    const Json first = json_of({"slack", output})["presses"][0];
    const int early = first["tick"].get<int>() - first["earliest"].get<int>();
    const int late = first["latest"].get<int>() - first["tick"].get<int>();
    EXPECT_LE(std::abs(early - late), 1) << first;
  }
}

TEST_F(Repairing, LeavesARunThatStillWorksAsItIs) {
  record(kTwoGaps, kTwoJumps);
  retune("jump.speed = 421");
  EXPECT_EQ(json_of({"repair", golden, "-o", output})["edits"], Json::array());
  EXPECT_EQ(read_replay(output).inputs, read_replay(golden).inputs);
}

TEST_F(Repairing, SaysWhichJumpNothingGetsPastAndWritesNothing) {
  record(kTwoGaps, kTwoJumps);
  files.write("level.toml", "spawn = [40, 400]\n" + solid(0, 400, 300) + solid(500, 400, 200) +
                                solid(1080, 416, 320) + goal(1100, 416));
  const Outcome outcome = run({"repair", golden, "-o", output, "--budget", "500000"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "stuck on the jump at tick 130"));
  EXPECT_FALSE(std::filesystem::exists(output));

  const std::string before = read_file(golden);
  const Json test = result({"--repair", "--update", "--budget", "500000"});
  EXPECT_EQ(test["verdict"], "broken");
  EXPECT_NEAR(test["stuck"]["position"][0].get<double>(), 600, 108);
  EXPECT_EQ(read_file(golden), before);
  EXPECT_EQ(read_file(script), kTwoJumps);
}

TEST_F(Repairing, UpdateChangesOnlyTheCountsOfAScriptInItsOwnEncoding) {
  for (const std::string_view like : {"\n", "\xEF\xBB\xBF\r\n", "\xFF\xFE\x01\x01"}) {
    retune("");
    std::filesystem::remove(golden);
    const std::string text = std::string(kTwoJumps) + "# \u00e9 \U0001F600";
    record(kTwoGaps, encode_like(like, text));
    retune(kWeakJump);
    EXPECT_EQ(run({"test", tests, "--repair"}).exit, 1);
    EXPECT_EQ(run({"test", tests, "--repair", "--allow-drift"}).exit, 0);
    EXPECT_EQ(read_text_file(script), text);

    EXPECT_EQ(result({"--repair", "--update"})["verdict"], "repaired");
    EXPECT_EQ(result()["verdict"], "identical");
    const std::string now = read_text_file(script);
    const std::regex counts("\n[0-9]+ ");
    EXPECT_NE(now, text);
    EXPECT_EQ(std::regex_replace(now, counts, "\n"), std::regex_replace(text, counts, "\n"));
    EXPECT_EQ(read_file(script), encode_like(like, now));
  }
}

TEST_F(Repairing, AnExpectationStaysWithItsLine) {
  record("spawn = [0, 0]\n" + solid(-50, 0, 2000),
         "level ../level.toml\n100 right\n30\nexpect x = 500 +- 20\n20 left\nexpect vx < 0\n");
  retune("run.max_speed = 200");
  ASSERT_EQ(result()["verdict"], "broken");
  EXPECT_EQ(result({"--repair", "--update"})["verdict"], "repaired");
  // 500 px at 200 px/s take 150 ticks.
  const Script now = read_script(script, BuiltinGame::info());
  EXPECT_NEAR(static_cast<double>(now.holds[0].ticks), 150, 7);
  EXPECT_EQ(now.expectations[0].tick, now.holds[0].ticks + 30);
}

TEST_F(Repairing, NeedsNoGolden) {
  files.write("level.toml", kTwoGaps);
  files.write("tests/run.inputs", std::string(kTwoJumps) + "expect eventually finished\n");
  EXPECT_EQ(result({"--repair", "--set", "jump.speed=385"})["verdict"], "repaired");
  retune(kWeakJump);
  EXPECT_EQ(count_edits(result({"--repair", "--update"}), "search"), 0);
  EXPECT_EQ(jumps_in(read_replay(golden).trace), 2);
}

TEST_F(Repairing, CannotEscapeAPitByStayingBehindOrEndingInMidAir) {
  // They end beyond the pit, over it, and back before it.
  for (const char* rest : {"25 right\n70\n", "", "25 right\n9\n17 left\n30 left jump\n50 left\n"}) {
    retune("");
    record(kTwoGaps, std::string("level ../level.toml\n52 right\n30 right jump\n") + rest);
    for (const char* speed : {"jump.speed=60", "jump.speed=250"}) {
      const Json test =
          result({"--repair", "--min-slack", "1", "--set", speed, "--budget", "500000"});
      EXPECT_EQ(test["verdict"], "broken") << rest << speed << test["edits"];
    }
  }
}

TEST_F(Repairing, DoesNotCutShortARunThatOnlyMustNotDie) {
  files.write("level.toml", kTwoGaps);
  files.write("tests/run.inputs", "level ../level.toml\n200 right\nexpect never dead\n");
  EXPECT_EQ(result({"--repair"})["verdict"], "broken");
}

TEST_F(Repairing, ARunWithNoGoalEndsWhereItDid) {
  record(kTwoGaps, "level ../level.toml\n48 right\n30 right jump\n35 right\n70\n");
  ASSERT_EQ(run({"repair", golden, "-o", output, "--set", "jump.speed=385"}).exit, 0);
  const Trace before = read_replay(golden).trace;
  const Trace now = read_replay(output).trace;
  EXPECT_NEAR(value(now, now.rows() - 1, "x"), value(before, before.rows() - 1, "x"), 30);
}

TEST_F(Repairing, SolveLeavesRoomOnBothSidesOfEachJump) {
  solve(kTwoGaps);
  const Json presses = json_of({"slack", golden})["presses"];
  ASSERT_GE(presses.size(), 2);
  for (const Json& press : presses) {
    EXPECT_LT(press["earliest"], press["tick"]);
    EXPECT_GT(press["latest"], press["tick"]);
  }
}

TEST_F(Repairing, SearchesAfreshOnlyWhereANewWallStands) {
  const std::string ground = kTwoGaps + solid(1200, 416, 400);
  record(ground, kTwoJumps);
  files.write("level.toml", ground + solid(1040, 366, 16, 50));
  const Json test = result({"--repair", "--update"});
  ASSERT_EQ(count_edits(test, "search"), 1) << test;
  EXPECT_GT(test["edits"][0]["tick"], 100);
  EXPECT_TRUE(says(test["edits"][0]["text"], "in place of"));
  EXPECT_TRUE(says(read_file(script), "48 right        # the run-up\n"));
  EXPECT_EQ(result()["verdict"], "identical");
  EXPECT_TRUE(finishes_alive(read_replay(golden).trace));
}

TEST_F(Repairing, WaitsForAPlatformThatItWouldMiss) {
  const auto level = [](int speed) {
    return "spawn = [40, 400]\n" + solid(0, 400, 300) + solid(840, 400, 300) + goal(900, 400) +
           solid(700, 400, 80) + fmt::format("path = [[0, 0], [-300, 0]]\nspeed = {}\n", speed);
  };
  solve(level(150));
  const int jumps = jumps_in(read_replay(golden).trace);
  files.write("level.toml", level(100));
  ASSERT_EQ(result()["verdict"], "broken");
  EXPECT_EQ(count_edits(json_of({"repair", golden, "-o", output}), "search"), 0);
  EXPECT_TRUE(finishes_alive(read_replay(output).trace));
  EXPECT_EQ(jumps_in(read_replay(output).trace), jumps);
}

TEST_F(Repairing, RetimesATopDownRunAndAWobblingStick) {
  files.write("tuning.toml", "preset = \"lerp\"\n");
  std::string lines = "level ../level.toml\n";
  for (int tick = 0; tick < 120; ++tick) lines += fmt::format("1 x=0.9{}\n", tick % 7);
  record("spawn = [0, 0]\n" + goal(355, 330), lines + "110 down\n");
  const Json repair = json_of({"repair", golden, "-o", output, "--set", "run.max_speed=170"});
  EXPECT_EQ(count_edits(repair, "search"), 0);
  EXPECT_LE(repair["edits"].size(), 2);
  EXPECT_TRUE(finishes_alive(read_replay(output).trace));
}

TEST_F(Repairing, MinSlackRefusesARepairThatNeedsAnInhumanJump) {
  record(kTwoGaps, kTwoJumps);
  retune(kWeakJump);
  const Json test = result({"--repair", "--update", "--min-slack", "30"});
  EXPECT_EQ(test["verdict"], "broken");
  EXPECT_EQ(test["presses"][0]["too_narrow"], true);
  EXPECT_LT(test["presses"][0]["window"], test["presses"][0]["window_before"]);
  EXPECT_EQ(read_file(script), kTwoJumps);
}

TEST_F(Repairing, GivesTheSameResultOnAnyNumberOfThreadsAndInASweep) {
  record(kTwoGaps, kTwoJumps);
  files.write("tests/copy.inputs", kTwoJumps);
  const Json rows = json_of({"sweep", tests, "--vary", "jump.speed=285:435:50", "--repair",
                             "--budget", "400000"})["rows"];
  Words verdicts;
  for (const Json& row : rows) {
    const auto tested = [&](const char* jobs) {
      return json_of({"test", tests, "--repair", "--budget", "400000", "-j", jobs, "--set",
                      "jump.speed=" + row["values"]["jump.speed"].dump()});
    };
    const Json alone = tested("1");
    EXPECT_EQ(tested("2"), alone);
    EXPECT_EQ(row["verdicts"]["run"], alone["tests"][1]["verdict"]);
    verdicts.push_back(row["verdicts"]["run"]);
  }
  // The first gap needs 184 px of flight: 285 gives about 160, and 335 about 190.
  EXPECT_EQ(verdicts, (Words{"broken", "repaired", "repaired", "drifted"}));
}

TEST_F(Repairing, BlamesTheParametersThatBreakATestAlone) {
  record(kTwoGaps, kTwoJumps);
  const auto alone = [&](const std::string& lines) {
    retune(lines);
    const Json test = result();
    EXPECT_EQ(test["verdict"], "broken") << lines;
    Words keys;
    for (const Json& change : test["breaks_alone"]) keys.push_back(change["key"]);
    return keys;
  };
  EXPECT_EQ(alone("jump.speed = 385\nrun.friction = 1000"), Words{"jump.speed"});
  EXPECT_EQ(alone("jump.speed = 385\nrun.max_speed = 250\nrun.friction = 1000"),
            (Words{"jump.speed", "run.max_speed"}));
  EXPECT_EQ(alone("jump.speed = 411\ngravity.acceleration = 1002"), Words{});
  EXPECT_TRUE(says(run({"test", tests}).out, "no one of the changed parameters breaks it alone"));
}

TEST(EncodeLike, WritesEachByteOrderAndLineEnd) {
  using namespace std::string_literals;
  EXPECT_EQ(encode_like("a\r\nb", "x\ny"), "x\r\ny");
  EXPECT_EQ(encode_like("\xFF\xFE\r\0\n\0"s, "\u00e9\n"), "\xFF\xFE\xE9\0\r\0\n\0"s);
  EXPECT_EQ(encode_like("\0a"s, "\U0001F600"), "\xD8\x3D\xDE\x00"s);
}

}  // namespace
}  // namespace surefoot::testing
