// A run of examples/godot, against the engine playing the same ticks alone. It needs $GODOT.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cstdlib>

#include "project.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::workload {
namespace {

namespace fs = std::filesystem;

void copy_example(const Project& project) {
  fs::copy(fs::path(SUREFOOT_ROOT) / "examples/godot", project.folder(),
           fs::copy_options::recursive);
}

/// The time is that of the whole command, by the clock.
void godot_run(benchmark::State& state) {
  const char* engine = std::getenv("GODOT");
  const auto ticks = state.range(0);
  const Project project;
  copy_example(project);
  fs::copy(fs::path(SUREFOOT_ROOT) / "bench/suite/alone.gd", project.folder());
  std::string script = "level levels/one.tscn\n";
  for (auto left = ticks; left > 0; left -= 60) script += "30 move_right\n30 move_left\n";
  write_file(project.folder() / "pace.inputs", script);
  project.run("test pace.inputs --update");
  project.run_other(engine, "--headless --import");

  double ours = 0;
  double alone = 0;
  while (state.KeepRunning()) {
    alone += project
                 .run_other(engine,
                            fmt::format("--headless --fixed-fps 60 --script alone.gd -- {}", ticks))
                 .wall_seconds;
    const double seconds = project.run("test pace.inputs").wall_seconds;
    state.SetIterationTime(seconds);
    ours += seconds;
  }
  state.counters["to_engine_alone"] = ours / alone;
}

/// The whole command, for the example's run over a gap and a step at a lower speed.
void godot_repair(benchmark::State& state) {
  const Project project;
  copy_example(project);
  project.run("test tests/gap.inputs --update");
  while (state.KeepRunning()) {
    state.SetIterationTime(
        project.run("repair tests/gap.replay --set player.speed=170 -o new.replay").wall_seconds);
  }
}

[[maybe_unused]] const bool kGodotRegistered = [] {
  const char* engine = std::getenv("GODOT");
  if (engine == nullptr || *engine == '\0') return false;
  for (auto* added : {benchmark::RegisterBenchmark("godot/run", godot_run)->Arg(3600)->Arg(216'000),
                      benchmark::RegisterBenchmark("godot/repair", godot_repair)}) {
    added->Iterations(2)->Repetitions(1)->UseManualTime();
  }
  return true;
}();

}  // namespace
}  // namespace surefoot::workload
