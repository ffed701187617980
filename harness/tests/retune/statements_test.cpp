// What reports say of repairs and windows must be true.

#include "retune/support.hpp"

namespace surefoot::testing {
namespace {

using Statements = Retune;

TEST_F(Statements, AJumpHasItsRecordedTickThroughout) {
  record(kTwoGaps, kTwoJumps);
  retune("jump.speed = 385");
  const std::string report = run({"test", tests, "--repair"}).out;
  EXPECT_TRUE(says(report, "jump at tick 49: "));
  EXPECT_TRUE(says(report, "(at tick 49)"));
  const Json press = result({"--repair"})["presses"][0];
  EXPECT_EQ(press["recorded_tick"], 49);
  EXPECT_GT(press["tick"], 49);
}

TEST_F(Statements, WindowsAreNotComparedOnceTheRunsHaveParted) {
  // A wall that the weaker jump doesn't clear. The second press is then made in front of it.
  record("spawn = [40, 400]\n" + solid(0, 400, 2000) + solid(300, 310, 40, 90),
         "level ../level.toml\n25 right\n40 right jump\n90 right\n30 right jump\n60 right\n");
  retune("jump.speed = 370");
  const Json presses = result({"--slack"})["presses"];
  ASSERT_EQ(presses.size(), 2U);
  EXPECT_FALSE(presses[0]["window_before"].is_null());
  EXPECT_TRUE(presses[1]["window_before"].is_null());
}

TEST_F(Statements, AJumpOnANewRouteHasNoBefore) {
  record("spawn = [40, 400]\n" + solid(0, 400, 900) + goal(800, 400),
         "level ../level.toml\n200 right\n");
  files.write("level.toml", "spawn = [40, 400]\n" + solid(0, 400, 900) + solid(400, 360, 20, 40) +
                                goal(800, 400));
  const Json test = result({"--repair"});
  ASSERT_EQ(test["rerouted"], true);
  EXPECT_TRUE(test["presses"][0]["recorded_tick"].is_null());
  EXPECT_TRUE(test["presses"][0]["window_before"].is_null());
}

TEST_F(Statements, AWindowThatEndsWithTheRunIsNotTighterBecauseTheRunIsShorter) {
  record("spawn = [40, 400]\n" + solid(0, 400, 900),
         "level ../level.toml\n10\n48 jump\nexpect events has land\n");
  retune("jump.speed = 395");
  const Json test = result({"--repair", "--max-tightening", "0"});
  EXPECT_EQ(test["verdict"], "repaired");
  EXPECT_LT(test["presses"][0]["window"], test["presses"][0]["window_before"]);
  EXPECT_EQ(test["presses"][0]["shrank"], false);
}

TEST_F(Statements, APinnedNumberIsNamedWithItsLine) {
  const std::string flat = "spawn = [40, 400]\n" + solid(0, 400, 900);
  for (const char* lines :
       {"1 jump\nexpect vy = -420\n", "28 jump\nexpect y = 307.063 +- 0.001\n"}) {
    retune("");
    std::filesystem::remove(golden);
    record(flat, std::string("level ../level.toml\n") + lines);
    retune("jump.speed = 395");
    const std::string report = run({"test", tests, "--repair", "--budget", "100000"}).out;
    EXPECT_TRUE(says(report, "not repaired: " + script + ":3: 'expect "));
    EXPECT_TRUE(says(report, "pins a number that the retune changed"));
  }
}

TEST_F(Statements, ALedgeThatIsOutOfReachIsNoPinnedNumber) {
  record("spawn = [40, 400]\n" + solid(0, 400, 900) + solid(100, 312, 600, 88),
         "level ../level.toml\n60 right jump\nexpect y = 312 +- 0.001\n");
  retune("jump.speed = 380");
  EXPECT_TRUE(result({"--repair", "--budget", "100000"})["stuck"]["refused"].is_null());
}

TEST_F(Statements, MaxTighteningFailsJustPastTheLoss) {
  retune("jump.coyote_ticks = 6");
  record(kTwoGaps, kTwoJumps);
  retune("jump.coyote_ticks = 0");
  double worst = 0;
  const Json presses = result({"--slack"})["presses"];
  for (const Json& press : presses) {
    worst = std::max(
        worst, 100 - 100 * press["window"].get<double>() / press["window_before"].get<double>());
  }
  ASSERT_GT(worst, 1);
  const auto exit_at = [&](Words words, double percent) {
    words.insert(words.end(), {"--max-tightening", std::to_string(percent)});
    return run(words).exit;
  };
  for (const Words& words : {Words{"test", tests, "--allow-drift"}, Words{"slack", golden}}) {
    EXPECT_EQ(exit_at(words, worst + 0.1), 0);
    EXPECT_EQ(exit_at(words, worst - 0.1), 1);
  }
  retune("jump.coyote_ticks = 6");
  EXPECT_EQ(exit_at({"test", tests}, 0), 0);
  EXPECT_EQ(exit_at({"test", tests}, 101), 2);
}

TEST_F(Statements, AJumpThatIsNowSwallowedHasLostItsWholeWindow) {
  retune("jump.coyote_ticks = 30");
  record("spawn = [290, 400]\n" + solid(0, 400, 300) + solid(0, 600, 2000),
         "level ../level.toml\n25 right\nexpect not on_floor\n20 right jump\n100\n");
  retune("jump.coyote_ticks = 0");
  EXPECT_EQ(run({"test", tests, "--allow-drift"}).exit, 0);
  const Outcome outcome = run({"test", tests, "--allow-drift", "--max-tightening", "99"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "now misses (at tick 26)"));
  retune("tick_rate = 120");
  EXPECT_EQ(run({"test", tests, "--allow-drift", "--max-tightening", "99"}).exit, 2);
}

TEST_F(Statements, AnyButtonHasWindowsAsBruteForceFindsThem) {
  // Steering starts in mid-air, and must start soon enough to reach the far ledge.
  const std::string level = "spawn = [290, 400]\n" + solid(0, 400, 300) + solid(400, 384, 900);
  const auto lines = [](int wait) {
    return fmt::format("level ../level.toml\n{} jump\n{} jump right\n{} right\n60\n", wait,
                       60 - wait, wait);
  };
  int latest = 0;
  for (int wait = 5; wait < 40; ++wait, ++latest) {
    files.write("level.toml", level);
    ASSERT_EQ(run({"record", files.write("tests/try.inputs", lines(wait)), "-o", output}).exit, 0);
    const Trace trace = read_replay(output).trace;
    if (value(trace, trace.rows() - 1, "y") != 384) break;
  }
  ASSERT_GT(latest, 0);
  files.write("tests/try.inputs", lines(5));
  const Json press =
      json_of({"slack", files.path("tests/try.inputs"), "--button", "Right"})["presses"][0];
  EXPECT_EQ(press["tick"], 6);
  EXPECT_EQ(press["latest"], 5 + latest);
  EXPECT_TRUE(says(run({"slack", output, "--button", "rigth"}).err, "did you mean 'right'"));
}

TEST_F(Statements, AnotherTickRateIsNamedAndTheInputsAreRescaled) {
  record(kTwoGaps, kTwoJumps);
  const std::size_t ticks = read_replay(golden).inputs.size();
  const std::string rate = BuiltinGame::info().roles.tick_rate;
  retune(rate + " = 120");
  const std::string report = run({"test", tests, "--repair", "--update"}).out;
  EXPECT_TRUE(says(report, rate + " 60 -> 120"));
  EXPECT_TRUE(says(report, "rescaled, from 60 to 120 ticks a second"));
  EXPECT_EQ(result()["verdict"], "identical");
  EXPECT_NEAR(static_cast<double>(read_replay(golden).inputs.size()),
              2.0 * static_cast<double>(ticks), 20);
  EXPECT_TRUE(says(read_file(script), "expect on_floor # on the middle ledge"));
}

TEST_F(Statements, EveryReportListsAnOutcomeThatDiffers) {
  record(kTwoGaps, kTwoJumps);
  // No jump clears this hazard, which costs health.
  files.write("level.toml", kTwoGaps + "[[hazard]]\nrect = [1000, 100, 8, 316]\ndamage = 1\n");
  retune("jump.speed = 385");
  const Words reports{files.path("a.xml"), files.path("a.md"), files.path("a.html")};
  const std::string text = run({"test", tests, "--repair", "--budget", "2000000", "--junit",
                                reports[0], "--markdown", reports[1], "--html", reports[2]})
                               .out;
  EXPECT_TRUE(says(text, "ends differently: health 3 -> "));
  for (const std::string& report : reports) EXPECT_TRUE(says(read_file(report), "health 3 -"));
  const Json outcome =
      json_of({"repair", golden, "-o", output, "--budget", "2000000"})["outcomes"][0];
  const Trace trace = read_replay(output).trace;
  const double health = value(trace, trace.rows() - 1, "health");
  EXPECT_EQ(outcome, Json({{"field", "health"}, {"before", 3}, {"after", health}}));
  const Words sweep{"sweep", tests, "--repair", "--budget", "2000000", "--vary", "jump.speed=385"};
  EXPECT_EQ(json_of(sweep)["rows"][0]["outcomes"][0]["after"], health);
  EXPECT_TRUE(says(run(sweep).out, "run: health 3 -> "));
}

}  // namespace
}  // namespace surefoot::testing
