#include <pugixml.hpp>

#include "explore/support.hpp"

namespace surefoot::testing {
namespace {

using Explore = SearchTest;

TEST_F(Explore, TellsAWallJustTooHighFromOneJustLowEnough) {
  EXPECT_EQ(json_of({"explore", level(wall_room(kJumpHeight - 3))}, 0)["reaches_goal"], true);
  const Document shut = json_of({"explore", level(wall_room(kJumpHeight + 3))}, 1);
  EXPECT_EQ(shut["reaches_goal"], false);
  EXPECT_EQ(shut["complete"], true);
  EXPECT_EQ(shut["traps"].size(), 1);
}

TEST_F(Explore, TellsAPitJustTooDeepFromOneJustShallowEnough) {
  EXPECT_TRUE(json_of({"explore", level(pit_room(kJumpHeight - 3))}, 0)["traps"].empty());
  const Document traps = json_of({"explore", level(pit_room(kJumpHeight + 3))}, 1)["traps"];
  ASSERT_EQ(traps.size(), 1);
  EXPECT_NEAR(traps[0]["y"], 400 + kJumpHeight + 3, 0.1);
  EXPECT_TRUE(passes(fmt::format("{}expect on_floor and x = {} and y > 490\n",
                                 traps[0]["inputs"].get<std::string>(), traps[0]["x"].dump())));
}

TEST_F(Explore, ListsAPitOnceThoughItHasAShelfAndIsEnteredWithAnyHealth) {
  const std::string thorns = "[[hazard]]\nrect = [150, 392, 8, 8]\ndamage = 1\n";
  const std::string shelf = solid(300, 520, 330, 530);
  EXPECT_EQ(json_of({"explore", level(pit_room(300) + shelf + thorns)}, 1)["traps"].size(), 1);
}

TEST_F(Explore, ListsEachOfTwoPitsFromLeftToRight) {
  const std::string ground = solid(0, 400, 200) + solid(200, 600, 260) + solid(260, 400, 500) +
                             solid(500, 600, 560) + solid(560, 400, 800);
  const Document traps = json_of({"explore", level(room(ground))}, 1)["traps"];
  ASSERT_EQ(traps.size(), 2);
  EXPECT_LT(traps[0]["x"], 260);
  EXPECT_GT(traps[1]["x"], 500);
}

TEST_F(Explore, RaisesNoAlarmForAPitWithAWayOut) {
  for (const char* way : {
           "[[ladder]]\nrect = [384, 400, 16, 300]\n",
           "[[hazard]]\nrect = [390, 690, 10, 10]\n",
           "[[hazard]]\nrect = [390, 690, 10, 10]\ndamage = 1\n",
           // It is within a jump of the bottom for one second in twenty.
           "[[solid]]\nrect = [300, 330, 40, 8]\none_way = true\npath = [[0, 0], [0, 292]]\nspeed "
           "= 30\n",
       }) {
    EXPECT_EQ(json_of({"explore", level(pit_room(300) + way)}, 0)["complete"], true) << way;
  }
}

TEST_F(Explore, FindsAPitThatIsATrapOnlyOnceItsHazardIsBroken) {
  const std::string thorns =
      "[[hazard]]\nrect = [390, 690, 10, 10]\ndamage = 1\nbreakable = true\n";
  const Document traps = json_of({"explore", level(pit_room(300) + thorns)}, 1)["traps"];
  ASSERT_EQ(traps.size(), 1);
  EXPECT_TRUE(passes(traps[0]["inputs"].get<std::string>() + "expect hazards_broken = 1\n"));
}

// Some presets move in whole steps, so that only a tilted stick finds the best take-off.
TEST_F(Explore, CrossesAGapJustNarrowerThanTheWidestThatFeelMeasures) {
  for (const char* preset : {"forgiving", "momentum", "instant", "simple"}) {
    const double widest = json_of({"feel", "--tuning", preset}, 0)["tunings"][0]["widest_gap"];
    const std::string gap = level(room(solid(0, 400, 300) + solid(300 + widest - 3, 400, 800)));
    EXPECT_EQ(json_of({"explore", gap, "--tuning", preset}, 0)["reaches_goal"], true) << preset;
  }
}

TEST_F(Explore, FindsTheWaysOutThatATuningGives) {
  const std::string pit = level(pit_room(2 * kJumpHeight - 6));
  EXPECT_EQ(run({"explore", pit}).exit, 1);
  EXPECT_EQ(run({"explore", pit, "--set", "jump.air_jumps=1"}).exit, 0);
  level(pit_room(2 * kJumpHeight + 6));
  EXPECT_EQ(run({"explore", pit, "--set", "jump.air_jumps=1"}).exit, 1);
  level(pit_room(450));
  EXPECT_EQ(run({"explore", pit, "--set", "wall.jump_speed=360"}).exit, 0);
}

TEST_F(Explore, SaysWhatARetuneOpenedAndClosed) {
  // The ledge is out of a jump's reach at 420 px/s, and within it at 480.
  const std::string ledge = level(pit_room(20) + solid(100, 290, 200, 300));
  const Document opened =
      json_of({"explore", ledge, "--set", "jump.speed=480", "--against", "default"}, 0);
  ASSERT_EQ(opened["gained"].size(), 1);
  EXPECT_NEAR(opened["gained"][0]["y"], 290, 0.1);
  EXPECT_TRUE(opened["lost"].empty());

  const std::string strong = scratch.write("strong.toml", "[jump]\nspeed = 480\n");
  const Document closed = json_of({"explore", ledge, "--against", strong}, 0);
  EXPECT_TRUE(closed["gained"].empty());
  ASSERT_EQ(closed["lost"].size(), 1);
  const std::string route = closed["lost"][0]["inputs"];
  EXPECT_TRUE(passes("tuning strong.toml\n" + route + "expect on_floor and y < 291\n"));
}

TEST_F(Explore, FindsNoDifferenceWhereARetuneMakesNone) {
  const std::string lift =
      "[[solid]]\nrect = [500, 350, 60, 8]\npath = [[0, 0], [100, -200]]\nspeed = 50\n";
  const Document same = json_of({"explore", level(pit_room(20) + lift), "--set",
                                 "run.max_speed=290", "--against", "forgiving"},
                                0);
  EXPECT_TRUE(same["gained"].empty()) << same["gained"];
  EXPECT_TRUE(same["lost"].empty()) << same["lost"];
}

TEST_F(Explore, GivesTheSameResultOnAnyNumberOfThreads) {
  const auto on = [&](const char* jobs) {
    return json_of({"explore", level(pit_room(80)), "--set", "jump.speed=350", "--against",
                    "forgiving", "-j", jobs},
                   1);
  };
  EXPECT_EQ(on("1"), on("2"));
}

TEST_F(Explore, DrawsAndSavesEachRoute) {
  const std::string named = scratch.write("a&b.toml", pit_room(200));
  const std::vector<std::string> words{
      "explore", named, "--svg", scratch.path("map.svg"), "--routes", scratch.path("routes")};
  EXPECT_EQ(run(words).exit, 1);
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_file(words[3].c_str()));
  EXPECT_EQ(svg.select_nodes("//g[@class='trap finding']//animateTransform").size(), 1);
  EXPECT_THAT(svg.select_node("/svg/title").node().text().get(), HasSubstr("a&b.toml"));
  EXPECT_EQ(run({"verify", scratch.path("routes/trap-1.replay")}).exit, 0);
  EXPECT_THAT(run(words).err, HasSubstr("new or empty"));
}

TEST_F(Explore, NeverCallsAMapCompleteThatALimitCutShort) {
  const std::string pit = level(pit_room(200));
  for (const char* budget : {"1", "3000", "100000"}) {
    const Document cut = Document::parse(run({"explore", pit, "--budget", budget, "--json"}).out);
    EXPECT_EQ(cut["complete"], false) << budget;
    EXPECT_EQ(cut["stopped_by"], "budget");
    for (const Document& trap : cut["traps"]) EXPECT_GT(trap["y"], 599);
  }
  EXPECT_THAT(run({"explore", pit, "--budget", "3000"}).out, HasSubstr("the budget ran out"));
  EXPECT_THAT(run({"explore", pit, "--max-memory", "1"}).out, HasSubstr("memory was full"));
}

TEST_F(Explore, RefusesALevelWithNoGoal) {
  const Outcome aimless = run({"explore", level("spawn = [40, 400]\n" + solid(0, 400, 800))});
  EXPECT_EQ(aimless.exit, 2);
  EXPECT_THAT(aimless.err, HasSubstr("level.toml: there is no goal"));
}

}  // namespace
}  // namespace surefoot::testing
