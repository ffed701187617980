// Whether a command grows faster than its job. Each runs at one size and at ten times that.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "project.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/sim/simulator.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

/// Writes `tests/run.inputs` and its level, at `times` the usual size.
using Job = void (*)(const Project&, int times);

void write_run(const Project& project, const std::string& lines) {
  write_file(project.folder() / "tests/run.inputs", "level ../level.toml\n" + lines);
}

/// An hour of walking to and fro, with an `expect` after each input line.
void walk_with_expects(const Project& project, int times) {
  project.add_level("level", generate_level());
  std::string lines;
  for (int i = 0; i < 4500 * times; ++i) {
    lines += "24 right\nexpect x > -100\n24 left\nexpect x > -100\n";
  }
  write_run(project, lines);
}

/// A hundred gaps, with `expect` lines after each landing. At 300 px/s, one takes 100 ticks.
void jumps_with_expects(const Project& project, int times) {
  const int gaps = 100 * times;
  Level level{.spawn = Vec2{40, 400}};
  std::string lines = "52 right\n";
  for (int i = 0; i <= gaps; ++i) {
    level.solids.push_back({Shape::of(Rect::sized(500 * i, 400, 290, 32))});
    if (i < gaps) lines += "52 right jump\n4 right\nexpect on_floor\nexpect health > 0\n44 right\n";
  }
  level.goals.push_back(Rect::sized(500 * gaps + 100, 200, 32, 200));
  project.add_level("level", level);
  write_run(project, lines);
}

/// The same eight seconds, on a map of 400 by 200 tiles.
void walk_on_a_wide_map(const Project& project, int times) {
  project.add_level("level", generate_level({.columns = 400 * times, .rows = 200}));
  write_run(project, "240 right\n240 left\n");
}

/// The time is the CPU time of the larger job, less that of the `overhead` command if there is one.
void ten_times(benchmark::State& state, Job job, const char* command, const char* overhead) {
  const auto seconds = [&](int times) {
    const Project project;
    job(project, times);
    project.run("test --update");
    return project.run(command).cpu_seconds -
           (overhead != nullptr ? project.run(overhead).cpu_seconds : 0);
  };
  while (state.KeepRunning()) {
    const double large = seconds(10);
    state.SetIterationTime(large);
    state.counters["growth"] = large / seconds(1);
  }
}

/// Of a ten-hour run that has drifted. The time is CPU time.
void report_ten_hours(benchmark::State& state) {
  constexpr std::size_t kTenHours = std::size_t{10} * 60 * 60 * 60;
  const Project project;
  project.add_level("level", generate_level());
  project.add_script("tests", "run", "level", generate_inputs(kTenHours));
  project.run("test --update");
  const std::string command = "test --allow-drift --html report.html --set jump.speed=400";
  while (state.KeepRunning()) state.SetIterationTime(project.run(command).cpu_seconds);
  try {
    state.counters["peak_MB"] = project.peak_megabytes(command);
  } catch (const Error& error) {
    state.SetLabel(error.what());
  }
}

void measured_once(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->Repetitions(1)->UseManualTime();
}

BENCHMARK_CAPTURE(ten_times, expects, walk_with_expects, "test", nullptr)
    ->Name("scaling/expects")
    ->Apply(measured_once);
BENCHMARK_CAPTURE(ten_times, repair, jumps_with_expects,
                  "test --repair --allow-drift --set run.max_speed=290", nullptr)
    ->Name("scaling/repair_with_expects")
    ->Apply(measured_once);
BENCHMARK_CAPTURE(ten_times, gif, walk_on_a_wide_map, "render tests/run.replay -o run.gif",
                  "render tests/run.replay -o run.gif --to 2")
    ->Name("scaling/gif_frames")
    ->Apply(measured_once);
BENCHMARK(report_ten_hours)->Name("command/html_10_hours")->Apply(measured_once);

}  // namespace
}  // namespace surefoot::workload
