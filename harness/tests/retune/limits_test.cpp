// What a repair must refuse, and the near misses that it must still repair.
#include "retune/support.hpp"

namespace surefoot::testing {
namespace {

// Under the `forgiving` preset, a full jump at 420 px/s rises 420^2 / (2 * 980) + 3.5 = 93.5 px,
// and one at 445 px/s rises 104.7 px. So only the stronger one clears 100 px.
constexpr const char* kStrong = "jump.speed=445";

std::string hazard(double left, double top, double width) {
  return fmt::format("[[hazard]]\nrect = [{}, {}, {}, 16]\n", left, top, width);
}

class Limits : public Retune {
 protected:
  Limits() { files.write("tuning.toml", "preset = \"forgiving\"\n"); }

  /// Records `lines`, and gives the result of repairing them under `setting`.
  Json repaired(const std::string& level, const std::string& lines, const std::string& setting) {
    std::filesystem::remove(golden);
    record(level, "level ../level.toml\n" + lines);
    EXPECT_EQ(result({"--set", setting})["verdict"], "broken") << lines;
    return result({"--set", setting, "--repair", "--budget", "2000000"});
  }

  static void expect_refused(const Json& test, const std::string& limit) {
    EXPECT_EQ(test["verdict"], "broken") << limit << test["edits"];
    EXPECT_EQ(test["stuck"]["refused"], "limit") << limit;
    EXPECT_EQ(test["stuck"]["limit"], limit);
  }

  const std::string floor = "spawn = [100, 400]\n" + solid(-900, 400, 2400);
  const std::string gate = floor + solid(400, 300, 32, 100) + goal(500, 400);
  const std::string attempt = "30 right\n30 right jump\n100 right\n";
  /// A gap from 400 to 632, and the lines that clear it at 420 px/s of jump and 900 of gravity.
  const std::string gap = "spawn = [100, 400]\n" + solid(0, 400, 400) + solid(632, 400, 900);
  const std::string leap =
      "set gravity.acceleration=900\nset run.acceleration=1800\n60 right\n52 right jump\n";
};

TEST_F(Limits, OneIsFoundAmongManyOtherExpectLines) {
  std::string steps;
  for (int i = 0; i < 15; ++i) steps += "2 right\nexpect on_floor\nexpect health > 0\n";
  for (const std::string limit : {"x < 400", "x = 392 +- 1"}) {
    const std::string lines = steps + "30 right jump\n100 right\nexpect " + limit + "\n" + steps;
    expect_refused(repaired(floor + solid(400, 300, 32, 100), lines, kStrong), limit);
  }
}

TEST_F(Limits, AStrongerJumpThatClearsAWallIsNotMistimed) {
  for (const char* limit :
       {"never finished", "not finished", "finished = 0", "never events has finish",
        "never x > 432", "x < 400", "never y < 301", "x = 392 +- 1", "on_wall"}) {
    expect_refused(repaired(gate, attempt + "expect " + limit + "\n", kStrong), limit);
  }
  EXPECT_TRUE(says(run({"test", tests, "--set", kStrong, "--repair"}).out,
                   "can now get past 'expect on_wall'"));
}

TEST_F(Limits, NorIsItInASweepOrByTheRepairCommandOrWithoutAGolden) {
  record(gate, "level ../level.toml\n" + attempt + "expect never finished\n");
  const Json rows = json_of({"sweep", tests, "--vary", "jump.speed=420,445", "--repair"})["rows"];
  EXPECT_EQ(rows[0]["holds"], true);
  EXPECT_EQ(rows[1]["holds"], false);
  EXPECT_EQ(run({"repair", golden, "-o", output, "--set", kStrong}).exit, 1);
  EXPECT_EQ(run<PlainGame>({"repair", golden, "-o", output, "--set", kStrong}).exit, 1);
  std::filesystem::remove(golden);
  expect_refused(result({"--repair", "--set", kStrong}), "never finished");
}

TEST_F(Limits, HoldToTheLeftAndOnALedge) {
  expect_refused(repaired(floor + solid(-232, 300, 32, 100),
                          "30 left\n30 left jump\n100 left\nexpect x > -200\n", kStrong),
                 "x > -200");
  expect_refused(
      repaired(floor + solid(400, 300, 900, 100), attempt + "expect y = 400 +- 1\n", kStrong),
      "y = 400 +- 1");
}

TEST_F(Limits, AGapThatMustKillIsNotFallenIntoOnPurpose) {
  const std::string lines = "set jump.speed=300\n" + leap + "60 right\n";
  for (const char* limit : {"dead", "eventually dead"}) {
    expect_refused(
        repaired(gap + hazard(400, 480, 232), lines + "expect " + limit + "\n", "jump.speed=420"),
        limit);
  }
}

TEST_F(Limits, HoweverAFailedAttemptIsSpelt) {
  const std::string lines = "set jump.speed=300\n" + leap + "60 right\nexpect ";
  for (const char* limit :
       {"y > 450", "health = 0", "eventually events has death", "animation = die"}) {
    expect_refused(repaired(gap + hazard(400, 480, 232), lines + limit + "\n", "jump.speed=420"),
                   limit);
  }
  const char* in_the_pit = "eventually y > 450";
  expect_refused(repaired(gap + solid(400, 496, 232) + solid(632, 400, 32, 96),
                          lines + in_the_pit + "\n", "jump.speed=420"),
                 in_the_pit);
}

TEST_F(Limits, ADropThatMustBeOneWayIsNotClimbedBack) {
  const std::string level = "spawn = [500, 300]\n" + solid(0, 400, 400) + solid(400, 300, 900, 100);
  for (const char* limit : {"x < 400", "on_wall", "y > 350"}) {
    expect_refused(repaired(level,
                            "50 left\n30\n20 right\n30 right jump\n60 right\nexpect " +
                                std::string(limit) + "\n",
                            kStrong),
                   limit);
  }
}

TEST_F(Limits, APlaceBetweenTwoBoundsAndAHopOnTheWayAreNoLimits) {
  const Json test =
      repaired(floor, "30 right\n10 right jump\n60 right\n30\nexpect x > 550\nexpect x < 650\n",
               "run.max_speed=380");
  EXPECT_EQ(test["verdict"], "repaired") << test["stuck"];
}

TEST_F(Limits, HarmlessExpectationsDoNotForbidANewRoute) {
  record(floor + goal(900, 400),
         "level ../level.toml\n200 right\nexpect on_floor\nexpect health = 3\nexpect never x < "
         "0\nexpect finished\n");
  files.write("level.toml", floor + goal(900, 400) + solid(500, 360, 32, 40));
  EXPECT_EQ(result({"--repair", "--budget", "2000000"})["rerouted"], true);
}

TEST_F(Limits, AGateIsStillTriedAfterAnEarlierJumpIsRepaired) {
  // The faster run jumps too late for the gap, and so never comes to the wall.
  const std::string level = gap + solid(1200, 290, 32, 110);
  const std::string lines = leap + "70 right\n40 right jump\n60 right\nexpect never x > 1232\n";
  files.write("level.toml", level);
  files.write("tests/run.inputs", "level ../level.toml\n" + lines);
  ASSERT_EQ(run({"test", tests, "--update"}).exit, 0);
  // At 900 of gravity, 420 px/s rises 101.5 px and 445 px/s rises 113.7 px.
  const auto verdict_with = [&](const char* jump) {
    return result({"--set", "run.max_speed=420", "--set", jump, "--repair"});
  };
  EXPECT_EQ(verdict_with("jump.speed=420")["verdict"], "repaired");
  expect_refused(verdict_with(kStrong), "never x > 1232");
}

TEST_F(Limits, AFallOrAHitIsStillAvoided) {
  const std::string lines = leap + "60 right\nexpect ";
  const std::string pit = gap + solid(400, 496, 232);
  for (const char* mishap : {"never y > 410", "never health < 3", "never events has hurt"}) {
    const Json test = repaired(pit + hazard(400, 480, 232) + "damage = 1\n", lines + mishap + "\n",
                               "jump.speed=395");
    EXPECT_EQ(test["verdict"], "repaired") << mishap << test["stuck"];
  }
}

TEST_F(Limits, OneThatStillHoldsDoesNotStopARepair) {
  const Json test = repaired(gap + goal(1400, 400),
                             leap +
                                 "expect not finished\n60 right\nexpect never finished\n"
                                 "expect x > 632\nexpect y = 400 +- 1\n",
                             "jump.speed=395");
  EXPECT_EQ(test["verdict"], "repaired") << test["stuck"];
}

TEST_F(Limits, ANewTestIsNotRepairedIntoOneThatStopsBeforeItsGap) {
  files.write("level.toml", gap + hazard(400, 480, 232));
  for (const char* intent : {"on_floor", "events has land", "x > 200", "eventually on_floor"}) {
    files.write("tests/run.inputs", "level ../level.toml\nset jump.speed=200\n" + leap + "expect " +
                                        intent + "\n20 right\nexpect never dead\n");
    const Json test = result({"--repair", "--update", "--budget", "500000"});
    EXPECT_EQ(test["verdict"], "broken") << intent << test["edits"];
    EXPECT_FALSE(std::filesystem::exists(golden));
  }
}

TEST_F(Limits, RepairNoIsObeyedByEveryCommand) {
  const std::string lines = leap + "60 right\nexpect y = 400 +- 1\n";
  EXPECT_EQ(repaired(gap, lines, "jump.speed=395")["verdict"], "repaired");
  EXPECT_EQ(repaired(gap, "Repair No\n" + lines, "jump.speed=395")["stuck"]["refused"],
            "repair_no");
  for (const std::string& file : {script, golden}) {
    const Outcome outcome = run({"repair", file, "-o", output, "--set", "jump.speed=395"});
    EXPECT_EQ(outcome.exit, 1);
    EXPECT_TRUE(says(outcome.out, "`repair no`"));
  }
  EXPECT_EQ(run({"sweep", tests, "--vary", "jump.speed=395", "--repair"}).exit, 1);
  EXPECT_FALSE(says(run({"test", tests, "--set", "jump.speed=395"}).out, "--repair"));

  files.write("tests/run.inputs", "level ../level.toml\nrepair never\n");
  EXPECT_TRUE(says(run({"test", tests}).err, "run.inputs:2: 'never' is neither yes nor no"));
}

TEST_F(Limits, OnlyARunThatIsGoingSomewhereTakesANewRouteAndEveryReportSaysSo) {
  const auto with_a_new_wall = [&](const std::string& intent) {
    std::filesystem::remove(golden);
    record(floor, "level ../level.toml\n100 right\n30\nexpect " + intent + "\n");
    files.write("level.toml", floor + solid(300, 360, 16, 40));
    return result({"--repair", "--budget", "2000000"});
  };
  EXPECT_EQ(with_a_new_wall("never on_wall")["verdict"], "broken");
  EXPECT_EQ(with_a_new_wall("x = 604.5 +- 0.5")["verdict"], "broken");
  EXPECT_EQ(with_a_new_wall("x > 500")["rerouted"], true);

  const Outcome outcome = run({"test", tests, "--repair", "--junit", files.path("r.xml"),
                               "--markdown", files.path("r.md"), "--html", files.path("r.html")});
  EXPECT_TRUE(says(outcome.out, "1 repaired (1 by a new route)"));
  for (const char* report : {"r.xml", "r.md", "r.html"}) {
    EXPECT_TRUE(says(read_file(files.path(report)), "a new route")) << report;
  }
  EXPECT_TRUE(says(run({"repair", golden, "-o", output}).out, "a new route"));
  const Words sweep{"sweep",    tests,   "--vary",           "jump.speed=420",
                    "--repair", "--svg", files.path("r.svg")};
  EXPECT_TRUE(says(run(sweep).out, "a new route"));
  EXPECT_TRUE(says(read_file(files.path("r.svg")), "a new route"));
  EXPECT_EQ(json_of(sweep)["rows"][0]["rerouted"], Json::array({"run"}));
}

TEST_F(Limits, AnExpectationOnTheWayDoesNotExcuseALaterDeath) {
  record(gap + hazard(400, 480, 232) + goal(900, 400),
         "level ../level.toml\nset gravity.acceleration=900\nset run.acceleration=1800\n60 right\n"
         "expect not dead\nexpect not finished\n52 right jump\n60 right\n");
  EXPECT_EQ(result({"--set", "jump.speed=300"})["failures"].size(), 2);
}

TEST(CorpusFeatures, AreNotRepairedAwayWhenTheyAreSwitchedOff) {
  for (const auto& [test, setting] :
       {std::pair{"jump-buffer", "jump.buffer_ticks=0"},
        {"coyote", "jump.coyote_ticks=0"},
        {"forgiveness/corner-correction", "jump.corner_correction=0"}}) {
    const Outcome outcome =
        run_cli(game_type<BuiltinGame>(), {"test", "replays/corpus/tests", "--filter", test,
                                           "--set", setting, "--repair", "--allow-drift"});
    EXPECT_EQ(outcome.exit, 1) << outcome.out << outcome.err;
  }
}

}  // namespace
}  // namespace surefoot::testing
