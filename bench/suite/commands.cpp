// Whole processes of the real executable, starting and reading included.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "project.hpp"
#include "surefoot/harness/solve.hpp"
#include "surefoot/sim/simulator.hpp"
#include "workload/courses.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

constexpr std::size_t kMinute = 3600;
constexpr std::size_t kHour = 60 * kMinute;
constexpr std::uint64_t kMinuteRuns = 600;
constexpr std::uint64_t kCourses = 60;

void fill(const Project& project) {
  project.add_level("map", generate_level());
  for (const std::size_t hours : {1, 10}) {
    project.add_script("hours", std::to_string(hours), "map", generate_inputs(hours * kHour));
  }
  for (std::uint64_t seed = 1; seed <= kMinuteRuns; ++seed) {
    project.add_script("minutes", std::to_string(seed), "map", generate_inputs(kMinute, seed));
  }
  for (std::uint64_t seed = 1; seed <= kCourses; ++seed) {
    const Level course = generate_course(seed);
    const std::string name = std::to_string(seed);
    project.add_level(name, course);
    project.add_script("courses", name, name,
                       solve(game_type<Simulator>(), default_setup(course), {}).inputs);
  }
  project.run("test --update");
}

const Project& project() {
  static const Project project;
  [[maybe_unused]] static const bool filled = (fill(project), true);
  return project;
}

/// The time is the process's CPU time.
void verify(benchmark::State& state, std::size_t hours) {
  const std::string replay = fmt::format("hours/{}.replay", hours);
  while (state.KeepRunning()) {
    state.SetIterationTime(project().run("verify -j 1 " + replay).cpu_seconds);
  }
  state.counters["ticks"] = {static_cast<double>(hours * kHour),
                             benchmark::Counter::kIsIterationInvariantRate};
  state.counters["file_bytes"] = static_cast<double>(file_size(project().folder() / replay));
  try {
    state.counters["peak_MB"] = project().peak_megabytes("verify " + replay);
  } catch (const Error& error) {
    state.SetLabel(error.what());
  }
}

void test_minutes(benchmark::State& state) {
  while (state.KeepRunning()) {
    state.SetIterationTime(project().run("test -j 1 minutes").cpu_seconds);
  }
  state.counters["ticks"] = {kMinuteRuns * kMinute, benchmark::Counter::kIsIterationInvariantRate};
}

/// The time is that of two threads, by the clock.
void two_threads(benchmark::State& state, const char* command) {
  double one = 0;
  double two = 0;
  while (state.KeepRunning()) {
    one += project().run(fmt::format("{} -j 1", command), 1).wall_seconds;
    const double seconds = project().run(fmt::format("{} -j 2", command), 1).wall_seconds;
    state.SetIterationTime(seconds);
    two += seconds;
  }
  state.counters["speed_up"] = one / two;
}

BENCHMARK_CAPTURE(verify, 1, 1)->Name("command/verify_1_hour")->UseManualTime();
BENCHMARK_CAPTURE(verify, 10, 10)->Name("command/verify_10_hours")->UseManualTime();
BENCHMARK(test_minutes)->Name("command/test_600")->UseManualTime();
BENCHMARK_CAPTURE(two_threads, test, "test minutes")
    ->Name("threads/test")
    ->Iterations(4)
    ->UseManualTime();
BENCHMARK_CAPTURE(two_threads, sweep, "sweep minutes --filter 1?? --vary jump.speed=400:440:4")
    ->Name("threads/sweep")
    ->UseManualTime();
BENCHMARK_CAPTURE(two_threads, repair, "test courses --repair --set jump.speed=400")
    ->Name("threads/repair")
    ->UseManualTime();

}  // namespace
}  // namespace surefoot::workload
