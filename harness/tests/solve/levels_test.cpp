// Each level can be finished only in the way that its test names.

#include <gtest/gtest.h>

#include "support/playtest.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot::testing {
namespace {

using Route = std::vector<Input>;

const GameType& game() {
  static const GameType type = game_type<Simulator>();
  return type;
}

Level level_of(std::vector<Solid> solids, Vec2 goal_feet) {
  Level level;
  level.spawn = Vec2{40, 400};
  level.solids = std::move(solids);
  level.goals = {Rect{-12, -32, 12, 0} + goal_feet};
  return level;
}

Level flat() { return level_of({block(0, 400, 1000, 32)}, {900, 400}); }

Level gap(double width) {
  return level_of({block(0, 400, 200, 32), block(200 + width, 400, 400, 32)}, {500 + width, 400});
}

std::vector<std::size_t> hold_lengths(const Route& route) {
  std::vector<std::size_t> lengths;
  for (std::size_t tick = 0; tick < route.size(); ++tick) {
    if (tick == 0 || route[tick] != route[tick - 1]) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
}

double value_after(const Setup& setup, std::span<const Input> route, std::string_view field) {
  const Trace trace = run_inputs(game(), setup, route);
  return trace.at(route.size(), find_column(trace.fields, field).value_or(0));
}

/// Checks that the route finishes the level, with holds that a person could make.
Route route_through(const Level& level, std::string_view preset = "momentum",
                    const std::vector<std::string>& settings = {}) {
  const Setup setup = make_setup(level, preset, settings);
  const Solution solution = solve(game(), setup, {.budget = 10'000'000});
  EXPECT_TRUE(solution.found) << preset << " got to " << solution.end.x << "," << solution.end.y;
  EXPECT_EQ(value_after(setup, solution.inputs, "finished"), 1);
  for (const std::size_t ticks : hold_lengths(solution.inputs)) EXPECT_GE(ticks, 4);
  return solution.inputs;
}

bool presses(const Route& route, std::string_view held) {
  const std::uint32_t buttons = keys(held).buttons;
  return std::any_of(route.begin(), route.end(),
                     [&](Input input) { return (input.buttons & buttons) == buttons; });
}

TEST(Solve, JustRunsAlongFlatGroundAndGoesOnPastTheGoal) {
  const Route route = route_through(flat());
  EXPECT_EQ(route, Route(route.size(), keys("right")));
  const auto finished_after = [&](std::size_t ticks) {
    return value_after(make_setup(flat(), "momentum"), std::span(route).first(ticks), "finished");
  };
  EXPECT_EQ(finished_after(route.size() - 12), 1);
  EXPECT_EQ(finished_after(route.size() - 13), 0);
}

TEST(Solve, JumpsAGapWithEverySideViewPreset) {
  for (const char* preset : {"instant", "momentum", "simple", "designed", "forgiving"}) {
    EXPECT_LE(hold_lengths(route_through(gap(64), preset)).size(), 6) << preset;
  }
}

TEST(Solve, WindsThroughAMazeWithEveryTopDownPreset) {
  const Level maze =
      level_of({block(-16, 0, 16, 440), block(0, -16, 400, 16), block(400, 0, 16, 440),
                block(0, 440, 400, 16), block(100, 60, 16, 380), block(200, 0, 16, 380),
                block(300, 60, 16, 380)},
               {360, 400});
  for (const char* preset : {"lerp", "exponential", "smooth-damp", "smoothstep"}) {
    EXPECT_TRUE(presses(route_through(maze, preset), "down")) << preset;
  }
}

TEST(Solve, GoesFarFromTheGoalToClimbALadder) {
  Level level = level_of({block(0, 400, 1600, 32), block(0, 200, 1480, 16)}, {40, 200});
  level.ladders = {{1484, 190, 1500, 400}};
  EXPECT_TRUE(presses(route_through(level), "up"));
}

TEST(Solve, DropsThroughAOneWayFloor) {
  const Level level = level_of({one_way(block(0, 400, 400, 8)), block(-16, 0, 16, 600),
                                block(400, 0, 16, 600), block(0, 600, 400, 16)},
                               {200, 600});
  EXPECT_TRUE(presses(route_through(level), "down jump"));
}

TEST(Solve, WaitsForAFerryAndThenALift) {
  route_through(level_of({block(0, 400, 100, 32), moving(block(700, 400, 64, 8), {-580, 0}, 70),
                          block(780, 400, 100, 32), moving(block(890, 0, 64, 8), {0, 400}, 45),
                          block(970, 0, 200, 32)},
                         {1100, 0}));
}

Level tunnel() {
  return level_of({block(0, 400, 1000, 32), block(-200, 0, 1400, 300)}, {900, 400});
}

TEST(Solve, BreaksAHazardThatBarsTheWay) {
  Level level = tunnel();
  level.hazards = {{.shape = Shape::of({500, 300, 532, 400}), .breakable = true}};
  EXPECT_TRUE(presses(route_through(level), "attack"));
}

TEST(Solve, SavesItsHealthForTheHazardThatCantBeAvoided) {
  Level level = tunnel();
  for (const double left : {200.0, 350.0, 500.0}) {
    level.hazards.push_back({.shape = Shape::of({left, 390, left + 4, 400}), .damage = 1});
  }
  level.hazards.push_back({.shape = Shape::of({800, 300, 804, 400}), .damage = 2});
  const Route route = route_through(level);
  EXPECT_EQ(value_after(make_setup(level, "momentum"), route, "health"), 1);
}

/// On how many ticks a held jump can start and cross the gap.
int window_of(double width) {
  const Setup setup = make_setup(gap(width), "momentum");
  int window = 0;
  for (std::size_t press = 0; press < 100; ++press) {
    Route route(press, keys("right"));
    route.resize(300, keys("right jump"));
    window += static_cast<int>(value_after(setup, route, "finished"));
  }
  return window;
}

TEST(Solve, CrossesTwentyGapsThatEachLeaveThreeTicks) {
  double width = 120;
  while (window_of(width) > 3) width += 2;
  ASSERT_GT(window_of(width), 0);
  std::vector<Solid> ledges;
  for (int i = 0; i <= 20; ++i) ledges.push_back(block(i * (200 + width), 400, 200, 32));
  route_through(level_of(ledges, {20 * (200 + width) + 100, 400}));
}

TEST(Solve, GivesUpAtItsBudgetWithTheRunThatCameNearest) {
  const auto setup = make_setup(gap(1000), "momentum");
  std::vector<double> shares;
  const Solution solution = solve(
      game(), setup, {.budget = 200'000, .progress = [&](double done) { shares.push_back(done); }});
  EXPECT_FALSE(solution.found);
  EXPECT_NEAR(static_cast<double>(solution.ticks_spent), 200'500, 500);
  EXPECT_GT(solution.end.x, 300);
  EXPECT_EQ(solution.end.x, value_after(setup, solution.inputs, "x"));
  EXPECT_EQ(value_after(setup, solution.inputs, "dead"), 0);
  ASSERT_GT(shares.size(), 2);
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
  EXPECT_LE(shares.back(), 1);
}

TEST(Solve, GivesTheSameRouteEachTime) {
  EXPECT_EQ(route_through(gap(120)), route_through(gap(120)));
}

TEST(Solve, ForgetsAndGoesOnWhenMemoryIsFull) {
  const auto setup = make_setup(gap(120), "momentum");
  const Solution cramped = solve(game(), setup, {.budget = 2'000'000, .max_bytes = 50'000});
  EXPECT_TRUE(cramped.found);
  EXPECT_NE(cramped.ticks_spent, solve(game(), setup, {.budget = 2'000'000}).ticks_spent);
}

TEST(Solve, KeepsAPrefixAndStopsOnTheTickOfArrival) {
  const auto setup = make_setup(gap(120), "momentum");
  const Route prefix{keys("left"), keys("jump"), keys("left")};
  const Solution solution = solve(game(), setup,
                                  {.prefix = prefix,
                                   .arrived = [](auto row) { return row[0] > 340; },
                                   .target = Vec2{340, 400}});
  ASSERT_TRUE(solution.found);
  const std::span<const Input> route = solution.inputs;
  EXPECT_TRUE(std::ranges::equal(route.first(3), prefix));
  EXPECT_GT(solution.end.x, 340);
  EXPECT_LE(value_after(setup, route.first(route.size() - 1), "x"), 340);
  EXPECT_LT(solution.ticks_spent, 200'000);
}

TEST(Solve, DoesNotSearchFromAPrefixThatDies) {
  const Route fall(300, keys("right"));
  const Solution solution = solve(game(), make_setup(gap(120), "momentum"), {.prefix = fall});
  EXPECT_FALSE(solution.found);
  EXPECT_LT(solution.ticks_spent, 1000);
}

TEST(Solve, NeedsNoKeyWhereTheSpawnIsInTheGoal) {
  const Route route = route_through(level_of({block(0, 400, 100, 32)}, {40, 400}));
  EXPECT_EQ(route, Route(route.size(), Input{}));
}

}  // namespace
}  // namespace surefoot::testing
