#include "explore/dungeon.hpp"
#include "explore/support.hpp"
#include "harness/search/random.hpp"

namespace surefoot::testing {
namespace {

class Shrink : public SearchTest {
 protected:
  /// Ten minutes of holds of `keys`, and then `ending`.
  std::string session(const std::vector<std::string>& keys, const std::string& ending) {
    std::string lines;
    Random random(1);
    for (int hold = 0; hold < 1200; ++hold) lines += "30 " + keys[random.below(keys.size())] + "\n";
    const std::string replay = scratch.path("session.replay");
    EXPECT_EQ(run({"record", script(lines + ending), "-o", replay}).exit, 0);
    return replay;
  }

  Document shrink(const std::string& replay, const std::string& keep) {
    const Document result = json_of({"shrink", replay, "--keep", keep, "-o", output}, 0);
    EXPECT_THAT(read_file(output), ::testing::EndsWith("expect eventually " + keep + "\n"));
    const Document test = Document::parse(run({"test", output, "--json"}).out)["tests"][0];
    EXPECT_EQ(test["failures"], Document::array()) << test;
    EXPECT_EQ(test["error"], Document());
    EXPECT_EQ(test["ticks"], result["ticks"]);
    return result;
  }

  std::string output = scratch.path("short/bug.inputs");
};

TEST_F(Shrink, GoesNearlyStraightToAPlace) {
  level("spawn = [40, 400]\n" + solid(-32, 0, 0) + solid(0, 400, 4000) + solid(1000, 340, 1040));
  const Document result =
      shrink(session({"left", "left jump", "right", ""}, "300 right\n60 right jump\n600 right\n"),
             "x > 3040");
  EXPECT_GT(result["ticks_before"], 36'000);
  // 3,000 px at 5 px a tick.
  EXPECT_LT(result["ticks"], 650);
  EXPECT_LE(result["lines"], 4);
  EXPECT_EQ(result["complete"], true);
  EXPECT_EQ(json_of({"shrink", scratch.path("session.replay"), "--keep", "x > 3040", "-o", output,
                     "--budget", "1000"},
                    0)["complete"],
            false);
}

TEST_F(Shrink, KeepsAValueAndADeath) {
  level("spawn = [40, 400]\n" + solid(-32, 0, 0) + solid(0, 400, 900) + solid(400, 0, 432) +
        "[[hazard]]\nrect = [380, 384, 20, 16]\ndamage = 1\n");
  const std::string replay = session({"left", "jump", ""}, "900 right\n");
  EXPECT_LT(shrink(replay, "health = 1")["ticks"], 250);
  EXPECT_LE(shrink(replay, "dead")["lines"], 3);
  EXPECT_EQ(shrink(replay, "vy = -jump.speed")["ticks"], 1);
  EXPECT_EQ(shrink(replay, "x < 50")["ticks"], 0);
}

TEST_F(Shrink, KeepsANanOrAnAgeInAGameWithoutSnapshots) {
  game = game_type<Dungeon>();
  level("");
  const std::string replay =
      session({"walk=-0.37", "pull", "walk=-0.9 pull", ""}, "60 walk=-1\n100 walk=1 pull\n");
  const Document result = shrink(replay, "charge = nan");
  // To the key and back to the socket, at 4 px a tick.
  EXPECT_LT(result["ticks"], 2 * (200 + 300) / 4);
  EXPECT_LE(result["lines"], 4);
  EXPECT_EQ(shrink(replay, "age = 5000")["lines"], 1);
}

TEST_F(Shrink, RefusesAConditionThatNeverHeldOrIsNone) {
  level(pit_room(20));
  const std::string path = script("30 left\n");
  const auto error_of = [&](const std::string& keep) {
    const Outcome outcome = run({"shrink", path, "--keep", keep, "-o", output});
    EXPECT_EQ(outcome.exit, 2);
    return outcome.err;
  };
  EXPECT_THAT(error_of("x > 100"), HasSubstr("'x > 100' never holds in its 30 ticks"));
  EXPECT_THAT(error_of("helth < 3"), HasSubstr("--keep: 'helth' is not a field"));
  EXPECT_THAT(error_of("x < 50\n5 jump"), HasSubstr("on one line"));
  EXPECT_FALSE(std::filesystem::exists(output));
  EXPECT_EQ(run({"shrink", path, "--keep", "x < 30", "-o", path}).exit, 2);
}

}  // namespace
}  // namespace surefoot::testing
