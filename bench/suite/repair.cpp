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

namespace surefoot::workload {
namespace {

constexpr std::uint64_t kLevels = 300;

std::vector<Expectation> finish_alive(const GameType& game) {
  return inferred_intent({.finished = 0}, game.info.roles, {});
}

Repair repair_on(const GameType& game, const Setup& today, const LoadedTest& loaded) {
  return repair_run(game, today, loaded.inputs, loaded.intent,
                    {.recorded = loaded.recorded ? &*loaded.recorded : nullptr});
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

BENCHMARK(study)->Name("repair/study")->Iterations(1)->Repetitions(1);

}  // namespace
}  // namespace surefoot::workload
