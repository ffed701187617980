// How long `explore` and `shrink` take, and what searches miss.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/search/explore/exploration.hpp"
#include "harness/search/shrink/shrink.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "workload/generate.hpp"
#include "workload/planted.hpp"

namespace surefoot::workload {
namespace {

const Budget::Limits kDefaultLimits{kDefaultBudget, kDefaultSearchBytes};

/// Adds the CPU time of `work` to the counter `mean_s`, and keeps the longest in `worst_s`.
template <class Work>
auto timed(benchmark::State& state, double count, Work work) {
  const std::clock_t start = std::clock();
  auto result = work();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  state.counters["mean_s"].value += seconds / count;
  state.counters["worst_s"].value = std::max(state.counters["worst_s"].value, seconds);
  return result;
}

/// Its arguments are the number of levels, and the margin in pixels.
void explore_planted(benchmark::State& state) {
  const GameType game = game_type<BuiltinGame>();
  const auto count = [&](const char* name, std::size_t more) {
    state.counters[name].value += static_cast<double>(more);
  };
  while (state.KeepRunning()) {
    for (std::int64_t seed = 1; seed <= state.range(0); ++seed) {
      const PlantedLevel level = generate_planted_level(seed, static_cast<double>(state.range(1)));
      const Exploration found = timed(state, static_cast<double>(state.range(0)), [&] {
        return explore_level(game, level.setup, {.limits = kDefaultLimits});
      });
      const auto seen =
          static_cast<std::size_t>(std::ranges::count_if(level.traps, [&](const Rect& floor) {
            return std::ranges::any_of(found.traps, [&](const Finding& trap) {
              return contains(floor, Rect::spanning(trap.position(), trap.position()));
            });
          }));
      count("traps", level.traps.size());
      count("traps_missed", level.traps.size() - seen);
      count("sound_pits", level.sound_pits);
      count("false_traps", found.traps.size() - seen);
      count("incomplete", found.is_complete() ? 0 : 1);
      const bool differs = found.coverage.reaches_goal != level.gate_can_be_skipped;
      count(level.gate_can_be_skipped ? "skips" : "sound_gates", 1);
      count(level.gate_can_be_skipped ? "skips_missed" : "unplanted_skips", differs ? 1 : 0);
    }
  }
}

BENCHMARK(explore_planted)->Name("explore/planted")->Args({10, 3})->Iterations(1)->Repetitions(1);
// Minutes long, and so only on request.
[[maybe_unused]] const bool kRatesRegistered = [] {
  if (std::getenv("SUREFOOT_RATES") == nullptr) return false;
  benchmark::RegisterBenchmark("explore/rates", explore_planted)
      ->Args({100, 3})
      ->Iterations(1)
      ->Repetitions(1);
  return true;
}();

/// Ten minutes of restless play, shrunk to a visit of the place where it stood highest. The counter
/// `worst_ratio` compares the result's length with that of the route that `solve` finds there.
void shrink_session(benchmark::State& state) {
  constexpr std::size_t kTicks = 36'000;
  constexpr int kSessions = 10;
  const GameType game = game_type<BuiltinGame>();
  const Setup setup = default_setup(generate_level());
  while (state.KeepRunning()) {
    for (int seed = 1; seed <= kSessions; ++seed) {
      const std::vector<Input> inputs = generate_inputs(kTicks, seed);
      const Trace trace = run_inputs(game, setup, inputs);
      const RoleColumns columns(game.info.roles, trace.fields);
      Vec2 top = columns.position(trace.row(0));
      for (std::size_t tick = 0; tick < trace.rows(); ++tick) {
        const Vec2 position = columns.position(trace.row(tick));
        if (columns.on_floor(trace.row(tick)) && position.y <= top.y) top = position;
      }
      const Rect area = padded(Rect::spanning(top, top), kTile);
      const Expectation keep{.condition = {.kind = Condition::Kind::kInside, .area = area}};
      const Shrunk shrunk = timed(state, kSessions, [&] {
        return shrink(game, setup, inputs, keep, kDefaultLimits).value();
      });
      const auto is_there = [&](Row row) {
        return contains(area, Rect::spanning(columns.position(row), columns.position(row)));
      };
      const Solution direct = solve(game, setup, {.arrived = is_there, .target = top});
      const auto ticks = static_cast<double>(shrunk.inputs.size());
      state.counters["mean_ticks"].value += ticks / kSessions;
      double& worst = state.counters["worst_ratio"].value;
      worst = std::max(worst, ticks / static_cast<double>(direct.inputs.size()));
    }
  }
}

BENCHMARK(shrink_session)->Name("shrink/session")->Iterations(1)->Repetitions(1);

/// Each level that `SUREFOOT_CASES`/levels/facts.json lists and that has a spawn. A level with no
/// goal gets one out of reach.
void explore_real(benchmark::State& state, const std::filesystem::path& levels) {
  const GameType game = game_type<BuiltinGame>();
  std::vector<Setup> setups;
  const auto facts = nlohmann::json::parse(read_text_file(levels / "facts.json"));
  for (const auto& level : facts.at("levels")) {
    Recipe recipe{.level = levels / level.at("file").get<std::string>(),
                  .goal = Rect::sized(-200, -200, kTile, kTile)};
    if (level.contains("level")) recipe.level += "#" + level.at("level").get<std::string>();
    try {
      setups.push_back(SetupLoader(game).load(recipe, levels).setup);
    } catch (const Error&) {
      state.counters["without_spawn"].value += 1;
    }
  }
  if (setups.empty()) return state.SkipWithError("no level could be loaded");
  while (state.KeepRunning()) {
    for (const Setup& setup : setups) {
      const Exploration found = timed(state, static_cast<double>(setups.size()), [&] {
        return explore_level(game, setup, {.limits = kDefaultLimits});
      });
      state.counters["levels"].value += 1;
      state.counters["incomplete"].value += found.is_complete() ? 0 : 1;
    }
  }
}

[[maybe_unused]] const bool kRealLevelsRegistered = [] {
  const char* cases = std::getenv("SUREFOOT_CASES");
  if (cases == nullptr) return false;
  benchmark::RegisterBenchmark("explore/real", explore_real,
                               std::filesystem::path(cases) / "levels")
      ->Iterations(1)
      ->Repetitions(1);
  return true;
}();

}  // namespace
}  // namespace surefoot::workload
