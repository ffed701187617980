#include "bench/timing.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <sstream>

#include "bench/pass_timer.hpp"
#include "harness/report/markup.hpp"

namespace surefoot {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

/// Google Benchmark aims this far above the least time that it is given.
constexpr double kOvershoot = 1.4;
constexpr std::size_t kFewestPasses = 3;
/// Short runs are played together up to this length.
constexpr std::size_t kBatchTicks = 4096;
/// Long beside reading a clock, and short beside a scheduler's time slice.
constexpr double kSliceSeconds = 250e-6;
constexpr std::size_t kCalibrationSliceTicks = 64;
/// Stands in for a time too short for the clock, so that no speed is infinite.
constexpr double kShortestSeconds = 1e-9;

/// Runs the registered benchmarks, and keeps what they report.
class Runner final : public benchmark::BenchmarkReporter {
 public:
  /// The benchmarks refer to the measurements, so they must go even if the game throws.
  ~Runner() override { benchmark::ClearRegisteredBenchmarks(); }

  template <class Body>
  auto* add(Body body) {
    return benchmark::RegisterBenchmark("surefoot_tuning", body);
  }

  /// In the order of `add`.
  std::vector<Run> run() {
    // Interleaving can only be asked for by a flag. The others undo the BENCHMARK_* environment
    // variables. Google Benchmark keeps the first word.
    static std::vector<std::string> words{"surefoot",
                                          "--benchmark_enable_random_interleaving=true",
                                          "--benchmark_filter=^surefoot_tuning/",
                                          "--benchmark_out=",
                                          "--benchmark_list_tests=false",
                                          "--benchmark_dry_run=false",
                                          "--benchmark_min_warmup_time=0",
                                          "--benchmark_report_aggregates_only=false",
                                          "--benchmark_display_aggregates_only=false"};
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    int argc = static_cast<int>(argv.size());
    benchmark::Initialize(&argc, argv.data());
    benchmark::RunSpecifiedBenchmarks(this);
    std::ranges::stable_sort(runs_, {}, &Run::family_index);
    return runs_;
  }

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) runs_.push_back(run);
  }

 private:
  std::vector<Run> runs_;
};

/// Plays whole passes until `state` has its ticks. Gives the seconds that a tick cost us in the
/// quickest batch of passes, with the protocol and with going back to the start.
double play_passes(benchmark::State& state, PassTimer& timer, std::size_t ticks) {
  const auto wanted = std::min(static_cast<std::size_t>(state.max_iterations), kBatchTicks);
  const std::size_t passes = std::max(kFewestPasses, wanted / ticks);
  std::chrono::duration<double> quickest(HUGE_VAL);
  while (state.KeepRunningBatch(static_cast<std::int64_t>(passes * ticks))) {
    const auto start = std::chrono::steady_clock::now();
    timer.play(passes);
    quickest = std::min<decltype(quickest)>(quickest, std::chrono::steady_clock::now() - start);
  }
  return std::max(quickest.count(), kShortestSeconds) / static_cast<double>(passes * ticks);
}

double tick_seconds(const PassTimer& timer, const Measurement& measurement) {
  return std::max(timer.seconds(), kShortestSeconds) / static_cast<double>(measurement.ticks());
}

/// The size of a repetition. All tunings get the same, since more passes find faster slices, and
/// give a compiler that works at run time longer to warm up.
struct Calibration {
  std::int64_t ticks = INT64_MAX;
  std::size_t slice_ticks = 1;
};

Calibration calibrate(const GameType& game, std::span<const Measurement> measurements,
                      double seconds) {
  Runner runner;
  for (const Measurement& measurement : measurements) {
    const auto try_size = [&](benchmark::State& state) {
      PassTimer timer(game, measurement, kCalibrationSliceTicks);
      // The whole cost bounds the time spent. By the quickest batch, load doesn't cut passes.
      const double cost = play_passes(state, timer, measurement.ticks());
      state.SetIterationTime(cost * static_cast<double>(state.iterations()));
      state.counters["tick"] = tick_seconds(timer, measurement);
    };
    runner.add(try_size)
        ->UseManualTime()
        ->MinTime(std::max(seconds / kOvershoot, kSliceSeconds))
        ->Repetitions(1);
  }
  Calibration calibration;
  for (const Run& run : runner.run()) {
    const auto slice_ticks = static_cast<std::size_t>(kSliceSeconds / run.counters.at("tick"));
    calibration.ticks = std::min(calibration.ticks, static_cast<std::int64_t>(run.iterations));
    calibration.slice_ticks = std::max(calibration.slice_ticks, slice_ticks);
  }
  return calibration;
}

/// `RUN/TUNING`, with nothing in it that depends on the machine or on other options.
std::vector<std::string> benchmark_names(std::span<const Measurement> measurements,
                                         const std::string& run_name) {
  std::vector<std::string> names;
  for (const Measurement& measurement : measurements) {
    const std::string plain = only_printable(run_name + '/' + tuning_id(measurement.tuning));
    std::string name = plain;
    for (int copy = 2; std::ranges::count(names, name) > 0; ++copy) {
      name = fmt::format("{}#{}", plain, copy);
    }
    names.push_back(name);
  }
  return names;
}

std::string benchmark_json(std::vector<Run> runs, std::span<const Measurement> measurements,
                           const std::string& run_name) {
  const std::vector<std::string> names = benchmark_names(measurements, run_name);
  for (Run& run : runs) {
    const auto index = static_cast<std::size_t>(run.family_index);
    run.run_name = {};
    run.run_name.function_name = names[index];
    // Our own CPU time says nothing of a game in another process, and includes restarts.
    run.cpu_accumulated_time = run.real_accumulated_time;
    // Counts are exact, so they get no statistics. Those of a 0 would hold NaN, which isn't JSON.
    if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
    for (const Counter& counter : measurements[index].counters) {
      run.counters[only_printable(counter.name) + "_per_tick"] =
          per_tick(counter, measurements[index].ticks());
    }
  }
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext({});
  reporter.ReportRuns(runs);
  reporter.Finalize();
  return text.str();
}

void read_speeds(std::span<const Run> runs, std::span<Measurement> measurements) {
  for (const Run& run : runs) {
    Speed& speed = measurements[static_cast<std::size_t>(run.family_index)].speed;
    const double rate = static_cast<double>(run.iterations) / run.real_accumulated_time;
    if (run.run_type == Run::RT_Iteration) speed.repetitions.push_back(rate);
    // A single repetition has no statistics.
    if (run.aggregate_name == "median" || run.repetitions == 1) speed.median = rate;
    if (run.aggregate_name == "cv") speed.spread = run.real_accumulated_time;
  }
}

}  // namespace

Timing measure_speeds(const GameType& game, std::span<Measurement> measurements,
                      const TimingOptions& options) {
  const Calibration calibration =
      calibrate(game, measurements, options.seconds / options.repetitions);
  Timing timing;
  Runner runner;
  for (Measurement& measurement : measurements) {
    measurement.speed = {};
    const auto repeat = [&](benchmark::State& state) {
      PassTimer timer(game, measurement, calibration.slice_ticks);
      play_passes(state, timer, measurement.ticks());
      state.SetIterationTime(tick_seconds(timer, measurement) *
                             static_cast<double>(state.iterations()));
      measurement.speed.means.push_back(static_cast<double>(measurement.ticks()) /
                                        std::max(timer.mean_seconds(), kShortestSeconds));
      if (timer.seconds() == 0) {
        timing.doubt = "the run is too short for the clock; record a longer one";
      } else if (!timer.played_the_same()) {
        timing.doubt = fmt::format(
            "under the tuning '{}', the game plays differently when the run is repeated; "
            "`verify --rewind` shows where",
            measurement.tuning);
      }
    };
    runner.add(repeat)
        ->UseManualTime()
        ->Unit(benchmark::kNanosecond)
        ->Iterations(calibration.ticks)
        ->Repetitions(options.repetitions);
  }
  const std::vector<Run> runs = runner.run();
  read_speeds(runs, measurements);
  timing.json = benchmark_json(runs, measurements, options.run_name);
  return timing;
}

}  // namespace surefoot
