// How many broken runs `repair` mends, and how quickly.

#include "surefoot/harness/repair.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "harness/suite/loaded_test.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/harness/intent.hpp"
#include "workload/courses.hpp"
#include "workload/generate.hpp"
#include "workload/players.hpp"

namespace surefoot::workload {
namespace {

constexpr std::uint64_t kLevels = 300;

std::vector<Expectation> finish_alive(const GameType& game) {
  return inferred_intent({.finished = 0}, game.info.roles, {});
}

Repair repair_on(const GameType& game, const Setup& today, const LoadedTest& loaded) {
  return repair_run(game, today, loaded.inputs, loaded.intent, loaded.repair_options());
}

/// Each level's run is what `solve` finds under the default tuning.
void study(benchmark::State& state) {
  const GameType game = game_type<BuiltinGame>();
  benchmark::UserCounters& counts = state.counters;
  while (state.KeepRunning()) {
    for (std::uint64_t seed = 1; seed <= kLevels; ++seed) {
      const Setup before = default_setup(generate_course(seed));
      const Solution run = solve(game, before, {});
      if (!run.found) continue;
      counts["levels"].value++;

      Setup today = before;
      today.params = generate_retune(before.params, seed);
      const LoadedTest loaded{run.inputs, finish_alive(game), before,
                              run_inputs(game, before, run.inputs)};
      if (keeps_intent(game, today, loaded)) continue;
      counts["broken"].value++;

      const Repair repair = repair_on(game, today, loaded);
      const bool searched = std::ranges::count(repair.edits, Edit::Kind::kSearch, &Edit::kind) > 0;
      std::string outcome = searched ? "searched" : "retimed";
      if (repair.impasse) outcome = solve(game, today, {}).found ? "missed" : "unsolved";
      counts[outcome].value++;
      if (outcome != "retimed") fmt::print(stderr, "level {}: {}\n", seed, outcome);
    }
  }
}

/// A scripted, untidy run over `jumps` gaps.
LoadedTest messy_test(const GameType& game, std::size_t jumps, std::uint64_t seed) {
  const Level level = generate_gaps(jumps, seed);
  const Setup setup = default_setup(level);
  const std::vector<Input> inputs = play_gaps(game, setup, level, seed);
  return {inputs, finish_alive(game), setup, run_inputs(game, setup, inputs)};
}

/// Runs of five jumps. The time is that of all their repairs.
void messy(benchmark::State& state, bool has_snapshots) {
  const GameType builtin = game_type<BuiltinGame>();
  GameType game = builtin;
  if (!has_snapshots) game.snapshot_size = 0;
  std::vector<std::pair<LoadedTest, Setup>> broken;
  for (std::uint64_t seed = 1; seed <= kLevels; ++seed) {
    LoadedTest loaded = messy_test(builtin, 5, seed);
    Setup today = *loaded.before;
    today.params = generate_retune(today.params, seed);
    if (loaded.inputs.empty() || keeps_intent(builtin, today, loaded)) continue;
    broken.emplace_back(std::move(loaded), std::move(today));
  }
  benchmark::UserCounters& counts = state.counters;
  std::vector<double> ticks;
  while (state.KeepRunning()) {
    for (const auto& [loaded, today] : broken) {
      const Repair repair = repair_on(game, today, loaded);
      counts["broken"].value++;
      counts["run_ticks"].value +=
          static_cast<double>(loaded.inputs.size()) / static_cast<double>(broken.size());
      if (repair.impasse) {
        counts[solve(builtin, today, {.budget = 5'000'000}).found ? "missed" : "unsolved"].value++;
        continue;
      }
      counts[repair.rerouted() ? "searched" : "retimed"].value++;
      ticks.push_back(static_cast<double>(repair.ticks_spent));
    }
  }
  std::ranges::sort(ticks);
  counts["median_ticks"] = ticks.at(ticks.size() / 2);
  counts["90th_ticks"] = ticks.at(ticks.size() * 9 / 10);
  counts["most_ticks"] = ticks.back();
}

/// One run of that many jumps, after a 3% faster run speed.
void long_run(benchmark::State& state) {
  const GameType game = game_type<BuiltinGame>();
  const LoadedTest loaded = messy_test(game, state.range(0), 1);
  Setup today = *loaded.before;
  today.params.at("run.max_speed") *= 1.03;
  while (state.KeepRunning()) {
    const Repair repair = repair_on(game, today, loaded);
    if (repair.impasse || repair.edits.empty()) state.SkipWithError("it wasn't repaired");
    state.counters["ticks_spent"] = static_cast<double>(repair.ticks_spent);
  }
}

/// The folder holds `run.inputs`, and `retuned.toml`, which breaks it.
void repair_case(benchmark::State& state, const std::filesystem::path& folder) {
  const GameType game = game_type<BuiltinGame>();
  const Script script = read_script(folder / "run.inputs", game.info);
  const LoadedTest loaded =
      load_test(game, &script, {}, setup_as_written(game, script, folder / "run.inputs"));
  const Setup today =
      SetupLoader(game, {.tuning = folder / "retuned.toml"}).load(script.recipe, folder).setup;
  while (state.KeepRunning()) {
    const Repair repair = repair_on(game, today, loaded);
    state.counters["repaired"] = repair.impasse ? 0 : 1;
    state.counters["edits"] = static_cast<double>(repair.edits.size());
  }
}

/// One for each such folder in `SUREFOOT_CASES`/retune.
[[maybe_unused]] const bool kCasesRegistered = [] {
  const char* root = std::getenv("SUREFOOT_CASES");
  if (root == nullptr) return false;
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(root + std::string("/retune"), ignored)) {
    if (!std::filesystem::exists(entry.path() / "retuned.toml", ignored)) continue;
    const std::string name = "repair/" + entry.path().filename().string();
    benchmark::RegisterBenchmark(name.c_str(), repair_case, entry.path())->Repetitions(1);
  }
  return true;
}();

BENCHMARK_CAPTURE(messy, with, true)->Name("repair/messy")->Iterations(1)->Repetitions(1);
BENCHMARK_CAPTURE(messy, without, false)
    ->Name("repair/messy_no_snapshots")
    ->Iterations(1)
    ->Repetitions(1);
BENCHMARK(long_run)->Name("repair/jumps")->Arg(100)->Arg(1000)->Iterations(1)->Repetitions(1);
BENCHMARK(study)->Name("repair/study")->Iterations(1)->Repetitions(1);

}  // namespace
}  // namespace surefoot::workload
