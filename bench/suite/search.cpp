// How fast `solve` simulates, and how long it takes over real levels.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/harness/solve.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kBudget = 5'000'000;

/// The baselines' map, with a goal outside its walls, so that the whole budget is spent.
void exhaust(benchmark::State& state) {
  Level level = generate_level();
  level.goals = {Rect::sized(-200, -200, kTile, kTile)};
  const Setup setup = default_setup(level);
  const GameType game = game_type<BuiltinGame>();
  double ticks = 0;
  while (state.KeepRunning()) {
    ticks += static_cast<double>(solve(game, setup, {.budget = kBudget}).ticks_spent);
  }
  state.counters["ticks"] = {ticks, benchmark::Counter::kIsRate};
}

BENCHMARK(exhaust)->Name("search/exhaust");

Recipe recipe_of_goal(const nlohmann::json& goal, const fs::path& levels) {
  const auto spawn = goal.at("spawn").get<std::array<double, 2>>();
  const auto box = goal.at("goal").get<std::array<double, 4>>();
  Recipe recipe{.level = levels / goal.at("level").get<std::string>(),
                .tuning = goal.at("tuning"),
                .spawn = Vec2{spawn[0], spawn[1]},
                .goal = Rect::sized(box[0], box[1], box[2], box[3])};
  for (const auto& [key, value] : goal.at("set").items()) {
    recipe.settings.push_back(parse_setting(key + "=" + value.dump(), "goals.json"));
  }
  return recipe;
}

/// One iteration solves each goal that `SUREFOOT_CASES`/retune/goals.json lists, on the maps in
/// `SUREFOOT_CASES`/levels. A counter gives each one's CPU time.
void reach_goals(benchmark::State& state, const fs::path& cases) {
  const GameType game = game_type<BuiltinGame>();
  SetupLoader loader(game);
  std::vector<Setup> setups;
  try {
    for (const auto& goal : nlohmann::json::parse(read_text_file(cases / "retune/goals.json"))) {
      setups.push_back(loader.load(recipe_of_goal(goal, cases / "levels"), cases).setup);
    }
  } catch (const std::exception& error) {
    return state.SkipWithError(error.what());
  }
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < setups.size(); ++i) {
      const std::clock_t start = std::clock();
      if (!solve(game, setups[i], {}).found) return state.SkipWithError("a goal wasn't reached");
      state.counters[fmt::format("goal_{}_ms", i + 1)] =
          1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
  }
}

[[maybe_unused]] const bool kGoalsRegistered = [] {
  const char* cases = std::getenv("SUREFOOT_CASES");
  if (cases != nullptr) benchmark::RegisterBenchmark("search/goals", reach_goals, fs::path(cases));
  return cases != nullptr;
}();

}  // namespace
}  // namespace surefoot::workload
