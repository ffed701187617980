// A run of examples/pygame and examples/love, against the same game stepped in its own language.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "project.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::workload {
namespace {

namespace fs = std::filesystem;

struct ClientExample {
  const char* folder;
  const char* level;
  /// The script in this folder that steps the game alone, and its name in the example's copy.
  const char* script;
  const char* script_copy;
  /// What runs that script.
  const char* program;
  const char* argument;
};

constexpr ClientExample kPygame{"pygame",   "levels/meadow.txt", "alone.py",
                                "alone.py", "python3",           "alone.py"};
constexpr ClientExample kLove{"love", "levels/cavern.txt", "alone.lua", "conf.lua", "love", "."};

/// Repeats the level to the right, with all that lives in it but the player.
void copy_with_wider_level(const ClientExample& example, int screens, const fs::path& folder) {
  fs::copy(fs::path(SUREFOOT_ROOT) / "examples" / example.folder, folder,
           fs::copy_options::recursive);
  std::istringstream lines(read_file(folder / example.level));
  std::string level;
  for (std::string line; std::getline(lines, line); level += '\n') {
    level += line;
    std::ranges::replace(line, 'P', '.');
    for (int screen = 1; screen < screens; ++screen) level += line;
  }
  write_file(folder / example.level, level);
}

/// The time is the CPU time of the whole command, with the game's processes.
void client_run(benchmark::State& state, const ClientExample& example) {
  const auto screens = static_cast<int>(state.range(0));
  const auto ticks = state.range(1);
  const Project tested;
  const Project bare;
  copy_with_wider_level(example, screens, tested.folder());
  copy_with_wider_level(example, screens, bare.folder());
  fs::copy(fs::path(SUREFOOT_ROOT) / "bench/suite" / example.script,
           bare.folder() / example.script_copy, fs::copy_options::overwrite_existing);
  std::string script = fmt::format("level {}\n", example.level);
  for (auto left = ticks; left > 0; left -= 60) script += "30 right\n30 left\n";
  write_file(tested.folder() / "pace.inputs", script + "expect never dead\n");
  tested.run("test pace.inputs --update");

  double ours = 0;
  double alone = 0;
  while (state.KeepRunning()) {
    alone +=
        bare.run_other(example.program, fmt::format("{} {}", example.argument, ticks)).cpu_seconds;
    const double seconds = tested.run("test pace.inputs").cpu_seconds;
    state.SetIterationTime(seconds);
    ours += seconds;
  }
  state.counters["to_game_alone"] = ours / alone;
  state.counters["alone_us_per_tick"] =
      1e6 * alone / static_cast<double>(ticks * state.iterations());
}

void client_cases(benchmark::internal::Benchmark* added) {
  added->ArgNames({"screens", "ticks"})->Args({1, 3600})->Args({1, 216'000})->Args({30, 216'000});
  added->Iterations(3)->Repetitions(1)->UseManualTime();
}

[[maybe_unused]] const bool kClientsRegistered = [] {
  benchmark::RegisterBenchmark("clients/python", client_run, kPygame)->Apply(client_cases);
  benchmark::RegisterBenchmark("clients/lua", client_run, kLove)->Apply(client_cases);
  return true;
}();

}  // namespace
}  // namespace surefoot::workload
