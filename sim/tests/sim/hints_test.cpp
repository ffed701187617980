#include <gtest/gtest.h>

#include "support/playtest.hpp"

namespace surefoot::testing {
namespace {

Level room() {
  Level level;
  level.spawn = Vec2{100, 400};
  level.solids = {block(0, 400, 800, 32)};
  return level;
}

SearchHints hints_of(const Level& level, std::string_view preset = "forgiving") {
  return Simulator(make_setup(level, preset)).search_hints();
}

bool offers(const Level& level, std::string_view held, std::string_view preset = "forgiving") {
  const std::vector<Input> moves = hints_of(level, preset).moves;
  return std::find(moves.begin(), moves.end(), keys(held)) != moves.end();
}

TEST(SearchHints, NameTheGoals) {
  Level level = room();
  level.goals = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  EXPECT_EQ(hints_of(level).goals, level.goals);
}

TEST(SearchHints, OfferOnlyTheKeysThatALevelHasAUseFor) {
  Level level = room();
  EXPECT_EQ(hints_of(level).moves.size(), 6);
  EXPECT_TRUE(offers(level, "left jump"));

  level.solids.push_back(one_way(block(0, 300, 64, 8)));
  EXPECT_TRUE(offers(level, "down jump"));
  EXPECT_FALSE(offers(level, "up"));

  level.ladders = {{200, 200, 216, 400}};
  EXPECT_TRUE(offers(level, "up"));
  EXPECT_TRUE(offers(level, "down"));
  EXPECT_FALSE(offers(level, "attack"));

  level.hazards = {{.shape = Shape::of({300, 380, 320, 400}), .breakable = true}};
  EXPECT_TRUE(offers(level, "right attack"));
}

TEST(SearchHints, OfferEightDirectionsAndRestFromAbove) {
  EXPECT_EQ(hints_of(room(), "lerp").moves.size(), 9);
  EXPECT_TRUE(offers(room(), "up left", "lerp"));
  EXPECT_FALSE(offers(room(), "jump", "lerp"));
}

TEST(SearchHints, GiveTheLongestRoundTripOfAPlatform) {
  Level level = room();
  EXPECT_EQ(hints_of(level).period, 0);
  level.solids.push_back(moving(block(0, 300, 64, 8), {120, 0}, 60));
  level.solids.push_back(moving(block(0, 200, 64, 8), {30, 0}, 60));
  EXPECT_EQ(hints_of(level).period, 240);
}

}  // namespace
}  // namespace surefoot::testing
