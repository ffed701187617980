#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>

#include "bench/measurement.hpp"
#include "harness/run/cursor.hpp"

namespace surefoot {
namespace {

constexpr int kRepetitions = 9;
/// Google Benchmark aims this far above the least time that it is given.
constexpr double kOvershoot = 1.4;
/// Short runs are timed together up to this length, so that reading the clock doesn't count.
constexpr std::int64_t kBatchTicks = 8192;
/// Stands in for a time too short for the clock, so that no rate is infinite.
constexpr double kShortestSeconds = 1e-9;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }
double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// An iteration is one pass over `inputs`. Google Benchmark's clock sees all of it, and so bounds
/// the time spent. The rate leaves out the cursor's own work and starting the game, which can take
/// thousands of times as long as a short run.
void time_passes(benchmark::State& state, const GameType& game, const Setup& setup,
                 std::span<const Input> inputs) {
  Cursor cursor(game, setup);
  const std::int64_t ticks = std::ssize(inputs);
  const std::int64_t passes =
      cursor.has_snapshots() ? std::min<std::int64_t>(state.max_iterations, 1 + kBatchTicks / ticks)
                             : 1;
  // CPU time is steadier, but it is too coarse for one pass, and an engine may be another process.
  const auto now = cursor.has_snapshots() && !game.engine ? cpu_seconds : wall_seconds;
  double seconds = kShortestSeconds;
  while (state.KeepRunningBatch(passes)) {
    cursor.go_to(Cursor::kStart);
    cursor.flush();
    for (std::int64_t pass = 0; pass < passes; ++pass) {
      cursor.go_to(Cursor::kStart);
      cursor.step(inputs);
    }
    const double start = now();
    cursor.flush();
    seconds += now() - start;
  }
  state.counters["rate"] = static_cast<double>(state.iterations() * ticks) / seconds;
}

/// Keeps the statistics of each benchmark's rate, and prints nothing.
class SpeedReporter final : public benchmark::BenchmarkReporter {
 public:
  explicit SpeedReporter(std::span<Measurement> measurements) : measurements_(measurements) {}
  /// Registered benchmarks refer to the measurements, so they must go even if the game throws.
  ~SpeedReporter() override { benchmark::ClearRegisteredBenchmarks(); }

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      Speed& speed = measurements_[run.family_index].speed;
      if (run.aggregate_name == "median") speed.median = run.counters.at("rate");
      if (run.aggregate_name == "min") speed.slowest = run.counters.at("rate");
      if (run.aggregate_name == "max") speed.fastest = run.counters.at("rate");
      if (run.aggregate_name == "spread") speed.spread = run.counters.at("rate");
    }
  }

 private:
  std::span<Measurement> measurements_;
};

}  // namespace

double spread_of(const std::vector<double>& rates) {
  std::vector<double> sorted = rates;
  std::ranges::sort(sorted);
  const std::size_t last = sorted.size() - 1;
  return (sorted[last - last / 4] - sorted[last / 4]) /
         (sorted[last / 2] + sorted[last - last / 2]);
}

void measure_speeds(const GameType& game, std::span<Measurement> measurements,
                    std::span<const Input> inputs, double seconds) {
  // Interleaving can only be asked for by a flag. Google Benchmark keeps the first word.
  static std::array<std::string, 2> words{"bench", "--benchmark_enable_random_interleaving=true"};
  std::array argv{words[0].data(), words[1].data()};
  int argc = argv.size();
  benchmark::Initialize(&argc, argv.data());

  SpeedReporter reporter(measurements);
  for (const Measurement& measurement : measurements) {
    const auto time = [&](benchmark::State& state) {
      time_passes(state, game, measurement.setup, inputs.first(measurement.ticks));
    };
    benchmark::RegisterBenchmark("surefoot_tuning", time)
        ->UseRealTime()
        ->MinTime(seconds / kRepetitions / kOvershoot)
        ->Repetitions(kRepetitions)
        ->ComputeStatistics("min", [](const auto& rates) { return std::ranges::min(rates); })
        ->ComputeStatistics("max", [](const auto& rates) { return std::ranges::max(rates); })
        ->ComputeStatistics("spread", spread_of);
  }
  benchmark::RunSpecifiedBenchmarks(&reporter, "^surefoot_tuning/");
  if (measurements.back().speed.median == 0) {
    throw Error("Google Benchmark ran nothing; unset the BENCHMARK_* environment variables");
  }
}

}  // namespace surefoot
