#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "support/lander.hpp"
#include "support/scratch.hpp"
#include "surefoot/gtest/matchers.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const GameType kLander = game_type<Lander>();

std::string failure_of(const Driver& driver, const ::testing::Matcher<const Driver&>& matcher) {
  ::testing::StringMatchResultListener listener;
  return matcher.MatchAndExplain(driver, &listener) ? "it matched" : listener.str();
}

bool updates(const Driver& driver, const std::string& golden) {
  setenv("SUREFOOT_UPDATE", "1", 1);
  const bool passes = driver.matches_golden(golden);
  unsetenv("SUREFOOT_UPDATE");
  return passes;
}

TEST(Driver, HoldsPressesAndWaits) {
  Driver game(kLander, "", {"world.gravity=1", "engine.thrust=3"});
  game.wait(2).press("burn").hold("steer=0.5", 4);
  EXPECT_EQ(game.tick(), 7U);
  EXPECT_THAT(game, FieldIs("altitude", 100 - (1 + 2 + 0 + 1 + 2 + 3 + 4)));
  EXPECT_THAT(game, Satisfies("drift = 2"));
  EXPECT_THAT(game, Satisfies("eventually signals has flame"));
  EXPECT_THAT(failure_of(game, FieldIs("sink", 5)), HasSubstr("sink is 4 at tick 7"));
  EXPECT_THAT(failure_of(game, Satisfies("never sink = 0.0")), HasSubstr("sink is 0 at tick 0"));
  EXPECT_THAT(game, Not(Satisfies("signals has flame")));
}

TEST(Driver, HoldsUntilAConditionOrItsLimit) {
  Driver game(kLander);
  EXPECT_EQ(game.hold_until("lamp", "sink >= 1", 4).hold_until("", "sink >= 1").tick(), 4U);
  EXPECT_THAT(error_from([&] { game.hold_until("", "landed", 3); }),
              HasSubstr("landed is 0 at tick 7"));
}

TEST(Driver, NamesWhatIsMisspelt) {
  Driver game(kLander);
  EXPECT_THAT(error_from([&] { return game.field("sinc"); }), HasSubstr("did you mean 'sink'"));
  EXPECT_THAT(error_from([&] { game.press("bunr"); }), HasSubstr("'bunr'"));
}

TEST(Driver, WritesAGoldenOnlyWhenAskedAndReportsDrift) {
  unsetenv("SUREFOOT_UPDATE");
  const Scratch files;
  const std::string golden = files.path("fall.replay");
  Driver game(kLander);
  EXPECT_THAT(failure_of(game.wait(5), MatchesGolden(golden)), HasSubstr("new: fall"));
  EXPECT_FALSE(std::filesystem::exists(golden));
  EXPECT_TRUE(updates(game, golden));
  EXPECT_THAT(game, MatchesGolden(golden));
  EXPECT_THAT(game.wait(1), FieldIs("sink", 1.5));

  Driver heavier(kLander, "", {"world.gravity=0.5"});
  EXPECT_THAT(
      failure_of(heavier.wait(5), MatchesGolden(golden)),
      ::testing::AllOf(HasSubstr("first difference at tick 1"),
                       HasSubstr("world.gravity 0.25 -> 0.5"), HasSubstr("SUREFOOT_UPDATE=1")));
  EXPECT_FALSE(updates(heavier.hold_until("", "crashed"), golden));
}

}  // namespace
}  // namespace surefoot::testing
