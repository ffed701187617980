// What large maps cost the real executable. Each time is the process's CPU time.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "project.hpp"
#include "surefoot/core/files.hpp"
#include "tile_maps.hpp"

namespace surefoot::workload {
namespace {

/// Sixty runs of ten seconds on one map of 1000x200, as they are and with spawns and goals of their
/// own.
void add_sixty_tests(const Project& project) {
  write_file(project.folder() / "map.tmx", generate_map(1000));
  for (int i = 1; i <= 60; ++i) {
    const std::string name = fmt::format("{}.inputs", i);
    const std::string level = "level ../map.tmx\n";
    const std::string run = fmt::format("{} right\n{} right jump\n", 300 + i, 300 - i);
    const std::string places =
        fmt::format("spawn {},3184\ngoal {},3000,32,184\n", 100 * i, 100 * i + 5000);
    write_file(project.folder() / "alike" / name, level + run);
    write_file(project.folder() / "placed" / name, level + places + run);
  }
  project.run("test --update");
}

const Project& sixty_tests() {
  static const Project project;
  [[maybe_unused]] static const bool filled = (add_sixty_tests(project), true);
  return project;
}

/// `to_one` is the cost of `all` over that of `one`.
void against_one(benchmark::State& state, const char* all, const char* one) {
  const Project& project = sixty_tests();
  double of_all = 0;
  double of_one = 0;
  while (state.KeepRunning()) {
    of_one += project.run(one, 1).cpu_seconds;
    if (std::string_view(all).ends_with("--update")) {
      for (int i = 1; i <= 60; ++i) remove(project.folder() / fmt::format("alike/{}.replay", i));
    }
    const double seconds = project.run(all, 1).cpu_seconds;
    state.SetIterationTime(seconds);
    of_all += seconds;
  }
  state.counters["to_one"] = of_all / of_one;
}

void record_on_map(benchmark::State& state, int columns, MapSyntax syntax, const char* file) {
  const Project project;
  write_file(project.folder() / file, generate_map(columns, syntax));
  write_file(project.folder() / "run.inputs", fmt::format("level {}\n60 right\n", file));
  const std::string command = "record run.inputs -o run.replay";
  while (state.KeepRunning()) state.SetIterationTime(project.run(command).cpu_seconds);
  state.counters["file_bytes"] = static_cast<double>(file_size(project.folder() / "run.replay"));
  try {
    state.counters["peak_MB"] = project.peak_megabytes(command);
  } catch (const Error& error) {
    state.SetLabel(error.what());
  }
}

[[maybe_unused]] const bool kLargeLevelsRegistered = [] {
  const auto add = [](const char* name, auto... arguments) {
    benchmark::RegisterBenchmark(name, arguments...)->UseManualTime()->Iterations(1);
  };
  const char* one = "test alike/1.inputs";
  add("large/test_60", against_one, "test alike", one);
  add("large/update_60", against_one, "test alike --update", one);
  add("large/spawns_60", against_one, "test placed", "test placed/1.inputs");
  add("large/retuned_60", against_one, "test alike --set run.max_speed=200",
      "test alike/1.inputs --set run.max_speed=200");
  add("large/verify_60", against_one, "verify alike", "verify alike/1.replay");
  add("large/record_1000", record_on_map, 1000, MapSyntax::kCsv, "map.tmx");
  add("large/record_4000", record_on_map, 4000, MapSyntax::kCsv, "map.tmx");
  add("large/record_10000", record_on_map, 10'000, MapSyntax::kCsv, "map.tmx");
  add("large/record_10000_xml", record_on_map, 10'000, MapSyntax::kXml, "map.tmx");
  add("large/record_10000_json", record_on_map, 10'000, MapSyntax::kJson, "map.tmj");
  add("large/record_10000_ldtk", record_on_map, 10'000, MapSyntax::kLdtk, "map.ldtk");
  return true;
}();

}  // namespace
}  // namespace surefoot::workload
