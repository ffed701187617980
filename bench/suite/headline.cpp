// What a designer waits for after a retune: every level tested, repaired and reported.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "project.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/sim/simulator.hpp"
#include "workload/generate.hpp"
#include "workload/players.hpp"

namespace surefoot::workload {
namespace {

constexpr int kRetunedLevels = 60;
/// They take a minute.
constexpr std::size_t kJumpsInARun = 35;

/// Each level has one scripted run, whose golden finishes alive.
struct RetunedProject : Project {
  RetunedProject() {
    const GameType game = game_type<Simulator>();
    for (std::uint64_t seed = 1, levels = 0; levels < kRetunedLevels; ++seed) {
      const Level level = generate_gaps(kJumpsInARun, seed);
      const std::vector<Input> inputs = play_gaps(game, default_setup(level), level, seed);
      if (inputs.empty()) continue;
      const std::string name = std::to_string(++levels);
      add_level(name, level);
      add_script("tests", name, name, inputs);
      ticks += inputs.size();
    }
    run("test --update");
  }

  std::size_t ticks = 0;
};

/// The time is that of two threads, by the clock. It fails unless the retune breaks most runs, and
/// each of those is repaired.
void retune_and_report(benchmark::State& state, const char* key, double factor) {
  static const RetunedProject retuned;
  const std::string command =
      fmt::format("test -j 2 --repair --allow-drift --html report.html --set {}={}", key,
                  default_setup({}).params.at(key) * factor);
  while (state.KeepRunning()) {
    // It exits with 1, and so throws, if a test stays broken.
    const Cost cost = retuned.run(command);
    state.SetIterationTime(cost.wall_seconds);
    state.counters["cpu_seconds"] = cost.cpu_seconds;
  }
  const std::string page = read_file(retuned.folder() / "report.html");
  // Its summary reads `<strong>60</strong><span class="badge is-repaired"`.
  const std::size_t badge = page.find(R"(</strong><span class="badge is-repaired")");
  const int repaired =
      badge == std::string::npos ? 0 : std::stoi(page.substr(page.rfind('>', badge) + 1, 4));
  if (repaired <= kRetunedLevels / 2) state.SkipWithError("the retune broke too few runs");
  state.counters["repaired"] = repaired;
  state.counters["run_ticks"] = static_cast<double>(retuned.ticks) / kRetunedLevels;
  state.counters["html_bytes"] = static_cast<double>(page.size());
}

void once_by_the_clock(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseManualTime();
}

BENCHMARK_CAPTURE(retune_and_report, weaker, "jump.speed", 0.95)
    ->Name("headline/weaker_jump")
    ->Apply(once_by_the_clock);
BENCHMARK_CAPTURE(retune_and_report, slower, "run.max_speed", 0.95)
    ->Name("headline/slower_run")
    ->Apply(once_by_the_clock);
BENCHMARK_CAPTURE(retune_and_report, faster, "run.max_speed", 1.05)
    ->Name("headline/faster_run")
    ->Apply(once_by_the_clock);

}  // namespace
}  // namespace surefoot::workload
