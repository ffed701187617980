#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "solve/vault.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;

class SolveCommand : public ::testing::Test {
 protected:
  Outcome solve(std::vector<std::string> words) {
    words.insert(words.begin(), {"solve", level, "-o", output});
    return run_cli(game, words);
  }

  GameType game = game_type<BuiltinGame>();
  Scratch scratch;
  std::string level = scratch.write("levels/gap.toml",
                                    "spawn = [40, 400]\n"
                                    "[[solid]]\nrect = [0, 400, 200, 32]\n"
                                    "[[solid]]\nrect = [300, 400, 200, 32]\n");
  std::string output = scratch.path("tests/gap.replay");
  std::string near_goal = "--goal=450,368,32,32";
  std::string far_goal = "--goal=5000,368,32,32";
};

TEST_F(SolveCommand, WritesAReplayThatIsATest) {
  const Outcome solved = solve({near_goal, "--tuning", "momentum", "--set", "jump.speed=450"});
  EXPECT_EQ(solved.exit, 0) << solved.err;
  EXPECT_THAT(solved.out, HasSubstr("Saved a route of"));
  EXPECT_EQ(run_cli(game, {"test", output}).exit, 0);
  EXPECT_THAT(run_cli(game, {"test", output, "--set", "jump.speed=50"}).out, HasSubstr("broken"));
}

TEST_F(SolveCommand, UsesTheTuningOfTheLevelsProject) {
  scratch.write("levels/surefoot.toml", "tuning = \"lerp\"\n");
  EXPECT_EQ(solve({"--goal=40,0,32,32"}).exit, 0);
  EXPECT_EQ(run_cli(game, {"test", output}).exit, 0);
}

TEST_F(SolveCommand, SaysHowFarItGotAndLeavesTheOldFile) {
  scratch.write("tests/gap.replay", "old");
  const Outcome outcome = solve({far_goal, "--budget", "50000"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(outcome.out, HasSubstr("no route found within the budget of 50000 ticks"));
  EXPECT_THAT(outcome.out, HasSubstr("nearest to a goal reached"));
  EXPECT_EQ(read_text_file(output), "old");
}

TEST_F(SolveCommand, PrintsJsonEitherWay) {
  const auto lost = nlohmann::json::parse(solve({far_goal, "--budget=50000", "--json"}).out);
  EXPECT_EQ(lost["found"], false);
  EXPECT_TRUE(lost["output"].is_null());
  EXPECT_GT(lost["end"][0], 500);
  const auto won = nlohmann::json::parse(solve({near_goal, "--max-memory=1", "--json"}).out);
  EXPECT_EQ(won["found"], true);
  EXPECT_EQ(won["output"], output);
}

TEST_F(SolveCommand, RefusesBadUsageBeforeSearching) {
  EXPECT_THAT(solve({}).err, HasSubstr("gap.toml: there is no goal"));
  EXPECT_THAT(solve({near_goal, "--max-memory=0"}).err, HasSubstr("--max-memory"));
  EXPECT_EQ(solve({near_goal, "-o", level}).exit, 2);
  EXPECT_FALSE(std::filesystem::exists(output));
}

TEST_F(SolveCommand, ExploresAGameThatShowsNoGoal) {
  game = game_type<Vault>();
  EXPECT_EQ(solve({}).exit, 0);
}

}  // namespace
}  // namespace surefoot::testing
