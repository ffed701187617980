// From a Tiled file to a simulator that is ready to step, at two sizes.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "tile_maps.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

void load(benchmark::State& state) {
  const LevelRequest request{.path = std::filesystem::temp_directory_path() /
                                     fmt::format("surefoot-{}.tmx", getpid())};
  // Each is new to the process, since a level that was built lately isn't built again.
  static int extra_columns = 0;
  Setup setup = default_setup(generate_level());
  while (state.KeepRunning()) {
    state.PauseTiming();
    write_file(request.path, generate_map(static_cast<int>(state.range(0)) + extra_columns++ % 64));
    state.ResumeTiming();
    Warnings warnings;
    setup.level = BuiltinGame::load_level(request, warnings);
    Simulator simulator(setup);
    benchmark::DoNotOptimize(simulator);
  }
  std::filesystem::remove(request.path);
  state.counters["shapes"] = static_cast<double>(decode_level(setup.level).solids.size());
}

BENCHMARK(load)->Name("loading/tiled")->ArgName("columns")->Arg(1000)->Arg(10'000);

}  // namespace
}  // namespace surefoot::workload
