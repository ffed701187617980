// The `expect` lines that search.

#include "explore/support.hpp"
#include "support/regex.hpp"

namespace surefoot::testing {
namespace {

class ExpectSearch : public SearchTest {
 protected:
  /// Writes the script and its golden.
  void record(const std::string& lines) {
    path = script(lines);
    const Outcome outcome = run({"test", path, "--update"});
    ASSERT_EQ(outcome.exit, 0) << outcome.out << outcome.err;
  }

  Document result(std::vector<std::string> flags, int exit) {
    flags.insert(flags.begin(), {"test", path});
    return json_of(flags, exit)["tests"][0];
  }

  std::string path;
};

TEST_F(ExpectSearch, UnreachableBreaksWithAWitnessWhenARetuneOpensTheGate) {
  level(wall_room(kJumpHeight + 3));
  record("expect unreachable x > 420\n");
  const Document sound = result({}, 0);
  EXPECT_EQ(sound["verdict"], "identical");
  EXPECT_TRUE(sound["witness"].is_null());
  EXPECT_EQ(sound["searches"][0]["complete"], true);
  EXPECT_THAT(run({"test", path}).out, HasSubstr("in cells of 8 px"));
  EXPECT_THAT(run({"test", path}).out, HasSubstr("no proof"));

  const Document open = result({"--set", "jump.speed=435", "--allow-drift", "--repair"}, 1);
  EXPECT_EQ(open["verdict"], "broken");
  EXPECT_TRUE(
      passes("set jump.speed=435\n" + open["witness"].get<std::string>() + "expect x > 420\n"));
}

TEST_F(ExpectSearch, StartsFromItsPointOfTheRunAndGivesAWitnessFromTickZero) {
  level(pit_room(200));
  EXPECT_TRUE(passes("expect reachable finished\n150 right\nexpect unreachable finished\n"));
  EXPECT_FALSE(passes("150 right\nexpect reachable finished\n"));
  path = script("7 left\nexpect unreachable finished\n");
  EXPECT_THAT(result({}, 1)["witness"].get<std::string>(), ContainsPattern("^[0-9]+ left\n"));
}

TEST_F(ExpectSearch, CountsAConditionThatHoldsAlreadyOrOnlyAtDeath) {
  level(pit_room(200) + "[[hazard]]\nrect = [300, 590, 100, 10]\n");
  EXPECT_FALSE(passes("expect unreachable x < 50\n"));
  EXPECT_FALSE(passes("expect unreachable dead\n"));
  EXPECT_TRUE(passes("expect reachable dead and y > 500\n"));
}

TEST_F(ExpectSearch, DoesNotPassForAPlayerWhoIsDeadBeforeItStarts) {
  level(pit_room(200) + "[[hazard]]\nrect = [300, 590, 100, 10]\n");
  for (const char* line : {"expect unreachable finished\n", "expect escapable\n"}) {
    const Outcome outcome = run({"test", script(std::string("150 right\n") + line), "--update"});
    EXPECT_EQ(outcome.exit, 1);
    EXPECT_THAT(outcome.out, HasSubstr("nothing to search"));
  }
}

TEST_F(ExpectSearch, EscapableBreaksWhenAWeakerJumpMakesATrap) {
  level(pit_room(kJumpHeight - 3));
  record("expect escapable\n");
  const std::string golden = read_file(scratch.path("it.replay"));
  script("set jump.speed=405\nexpect escapable\n");
  const Document broken = result({"--update", "--repair"}, 1);
  EXPECT_EQ(broken["verdict"], "broken");
  EXPECT_EQ(broken["searches"][0]["traps"].size(), 1);
  EXPECT_EQ(read_file(scratch.path("it.replay")), golden);
}

TEST_F(ExpectSearch, IsNeverRepairedOnceItHasAWitness) {
  level(room(solid(0, 400, 300) + solid(500, 400, 800) + solid(0, 290, 100, 300)));
  record(
      "expect unreachable on_floor and y < 300\n50 right\n60 right jump\nexpect x > 500 and "
      "on_floor\n");
  const std::vector<std::string> slower{"--set", "run.max_speed=280", "--repair", "--allow-drift"};
  EXPECT_EQ(result(slower, 0)["verdict"], "repaired");
  std::vector<std::string> higher{"--set",    "jump.speed=460", "--set", "run.max_speed=240",
                                  "--repair", "--allow-drift"};
  const Document broken = result(higher, 1);
  EXPECT_FALSE(broken["failures"].empty());
  EXPECT_TRUE(broken["edits"].empty());
  const std::string out = scratch.path("out.replay");
  EXPECT_EQ(run({"repair", path, "--set", "jump.speed=460", "-o", out}).exit, 1);
  EXPECT_FALSE(std::filesystem::exists(out));
}

TEST_F(ExpectSearch, SearchesAgainInTheRepairedRun) {
  level(room(solid(0, 400, 300) + solid(500, 400, 800) + solid(600, 290, 700, 300)));
  record(
      "50 right\n60 right jump\nexpect x > 500 and on_floor\nexpect unreachable on_floor and y < "
      "300\n");
  const Document repaired = result({"--set", "run.max_speed=280", "--repair", "--allow-drift"}, 0);
  EXPECT_EQ(repaired["verdict"], "repaired");
  // The run as it is falls into the gap, from where nothing can be reached.
  const Document broken = result(
      {"--set", "jump.speed=460", "--set", "run.max_speed=200", "--repair", "--allow-drift"}, 1);
  EXPECT_FALSE(broken["edits"].empty());
  EXPECT_TRUE(broken["witness"].is_string());
}

TEST_F(ExpectSearch, SaysWhenTheBudgetCutItShort) {
  level(wall_room(200));
  record("expect unreachable finished\n");
  EXPECT_EQ(result({"--budget", "5000"}, 0)["searches"][0]["complete"], false);
  const Outcome outcome = run({"test", path, "--budget", "5000"});
  EXPECT_THAT(outcome.out, HasSubstr("the budget ran out"));
  EXPECT_THAT(outcome.out, HasSubstr("a search was cut short in 1"));
  EXPECT_THAT(run({"sweep", path, "--vary", "jump.speed=400:420:20", "--budget", "5000"}).err,
              HasSubstr("cut short"));
}

TEST_F(ExpectSearch, IsInEveryReport) {
  level(wall_room(kJumpHeight + 3));
  record("expect unreachable x > 420\n");
  run({"test", path, "--set", "jump.speed=435", "--junit", scratch.path("r.xml"), "--markdown",
       scratch.path("r.md"), "--html", scratch.path("r.html")});
  EXPECT_THAT(read_file(scratch.path("r.xml")), HasSubstr(".inputs:2: "));
  EXPECT_THAT(read_file(scratch.path("r.xml")), HasSubstr("<failure type=\"broken\""));
  EXPECT_THAT(read_file(scratch.path("r.md")), HasSubstr("it comes true at tick"));
  EXPECT_THAT(read_file(scratch.path("r.html")), HasSubstr("data:image/svg+xml;base64,"));
  EXPECT_THAT(read_file(scratch.path("r.html")), HasSubstr("gained-1 at"));
}

TEST_F(ExpectSearch, RefusesWhatCannotMeanAnything) {
  level("spawn = [40, 400]\n" + solid(0, 400, 800));
  const auto error_of = [&](const std::string& line) {
    const Outcome outcome = run({"test", script(line)});
    EXPECT_EQ(outcome.exit, 2) << line;
    return outcome.err;
  };
  EXPECT_THAT(error_of("expect escapable\n"),
              HasSubstr("it.inputs:2: 'expect escapable' needs a goal"));
  EXPECT_THAT(error_of("expect unreachable x > 900 or finished\n"), HasSubstr("needs a goal"));
  EXPECT_THAT(error_of("expect unreachable helth < 1\n"), HasSubstr("did you mean 'health'"));
  EXPECT_THAT(error_of("expect reachable\n"), HasSubstr("it.inputs:2:"));
}

}  // namespace
}  // namespace surefoot::testing
