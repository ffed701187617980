// From a Tiled file to a simulator that is ready to step, at two sizes.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <random>
#include <string>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

constexpr std::int64_t kColumns = 1000;

/// Runs of 1 to 8 cells, a third of them solid, so that merging leaves many shapes.
std::string generate_tmx(std::int64_t rows) {
  std::minstd_rand random(1);
  std::string cells;
  bool solid = false;
  for (std::int64_t cell = 0, run = 0; cell < kColumns * rows; ++cell, --run) {
    if (run == 0) {
      run = static_cast<std::int64_t>(1 + random() % 8);
      solid = random() % 3 == 0;
    }
    cells += solid ? "1," : "0,";
  }
  cells.pop_back();
  return fmt::format(
      R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer name="Collision" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>
</map>)",
      kColumns, rows, cells);
}

void load(benchmark::State& state) {
  const LevelRequest request{
      .path = std::filesystem::temp_directory_path() / fmt::format("surefoot-{}.tmx", getpid()),
      .spawn = Vec2{8, 0}};
  write_file(request.path, generate_tmx(state.range(0)));
  Setup setup = default_setup(generate_level());
  while (state.KeepRunning()) {
    Warnings warnings;
    setup.level = BuiltinGame::load_level(request, warnings);
    Simulator simulator(setup);
    benchmark::DoNotOptimize(simulator);
  }
  std::filesystem::remove(request.path);
  state.counters["shapes"] = static_cast<double>(decode_level(setup.level).solids.size());
}

BENCHMARK(load)->Name("loading/tiled")->ArgName("rows")->Arg(100)->Arg(1000);

}  // namespace
}  // namespace surefoot::workload
