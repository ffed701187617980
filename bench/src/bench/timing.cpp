#include "bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

namespace surefoot {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kRepetitions = 9;
constexpr const char* kName = "surefoot_tuning";
/// Stands in for a time too short for the clock, so that no rate is infinite.
constexpr double kShortestSeconds = 1e-9;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Plays a run over and over from its first tick.
class Passes {
 public:
  Passes(const GameType& game, const TimedRun& run)
      : game_(game), run_(run), instance_(game.start(*run.setup)) {
    instance_->save(0);
  }

  void go_back() {
    if (game_.snapshot_size > 0) return instance_->restore(0);
    instance_.reset();
    instance_ = game_.start(*run_.setup);
  }

  void play() { instance_->step(run_.inputs); }

 private:
  const GameType& game_;
  TimedRun run_;
  std::unique_ptr<Instance> instance_;
};

/// How many passes fill `seconds`, going back included. Google Benchmark's own estimate would leave
/// out starting the game, which can take thousands of times as long as a short run.
std::int64_t passes_within(const GameType& game, const TimedRun& run, double seconds) {
  Passes passes(game, run);
  for (std::int64_t count = 1;; count *= 2) {
    const Clock::time_point start = Clock::now();
    for (std::int64_t i = 0; i < count; ++i) {
      passes.go_back();
      passes.play();
    }
    const double spent = seconds_since(start);
    if (spent > seconds / 8) {
      return std::max<std::int64_t>(
          1, static_cast<std::int64_t>(static_cast<double>(count) * seconds / spent));
    }
  }
}

/// Restoring a snapshot is cheaper than reading a clock, so it is timed with the ticks.
void time_with_snapshots(benchmark::State& state, const GameType& game, const TimedRun& run) {
  Passes passes(game, run);
  while (state.KeepRunning()) {
    passes.go_back();
    passes.play();
  }
}

void time_with_restarts(benchmark::State& state, const GameType& game, const TimedRun& run) {
  Passes passes(game, run);
  while (state.KeepRunning()) {
    passes.go_back();
    const Clock::time_point start = Clock::now();
    passes.play();
    state.SetIterationTime(seconds_since(start));
  }
}

/// Keeps the seconds that one pass took, for each repetition in turn, and prints nothing.
class PassTimes final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const bool manual = run.run_name.time_type == "manual_time";
      const double total = manual ? run.real_accumulated_time : run.cpu_accumulated_time;
      seconds.push_back(std::max(total, kShortestSeconds) / static_cast<double>(run.iterations));
    }
  }

  std::vector<double> seconds;
};

/// Registered benchmarks point at the runs, so they must go even if the game throws.
struct Registry {
  Registry() = default;
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;
  ~Registry() { benchmark::ClearRegisteredBenchmarks(); }

  void add(const GameType& game, const TimedRun& run, std::int64_t passes) const {
    const auto time = game.snapshot_size > 0 ? time_with_snapshots : time_with_restarts;
    auto* entry = benchmark::RegisterBenchmark(
        kName, [&game, &run, time](benchmark::State& state) { time(state, game, run); });
    entry->Iterations(passes)->Repetitions(1);
    if (game.snapshot_size > 0) {
      entry->MeasureProcessCPUTime();
    } else {
      entry->UseManualTime();
    }
  }
};

}  // namespace

Speed summarise(std::vector<double> rates) {
  std::sort(rates.begin(), rates.end());
  const std::size_t last = rates.size() - 1;
  const double median = (rates[last / 2] + rates[last - last / 2]) / 2;
  return {.median = median,
          .slowest = rates.front(),
          .fastest = rates.back(),
          .spread = (rates[last - last / 4] - rates[last / 4]) / 2 / median};
}

std::vector<Speed> time_runs(const GameType& game, std::span<const TimedRun> runs, double seconds) {
  std::vector<std::int64_t> passes;
  for (const TimedRun& run : runs) {
    passes.push_back(passes_within(game, run, seconds / kRepetitions));
  }

  const Registry registry;
  const std::size_t turns = kRepetitions * runs.size();
  for (std::size_t turn = 0; turn < turns; ++turn) {
    registry.add(game, runs[turn % runs.size()], passes[turn % runs.size()]);
  }
  PassTimes times;
  benchmark::RunSpecifiedBenchmarks(&times, std::string("^") + kName + "/");
  if (times.seconds.size() != turns) {
    throw Error("Google Benchmark ran nothing; unset the BENCHMARK_* environment variables");
  }

  std::vector<Speed> speeds;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::vector<double> rates;
    for (std::size_t turn = i; turn < turns; turn += runs.size()) {
      rates.push_back(static_cast<double>(runs[i].inputs.size()) / times.seconds[turn]);
    }
    speeds.push_back(summarise(rates));
  }
  return speeds;
}

}  // namespace surefoot
