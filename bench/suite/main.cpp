// Runs the benchmarks, and compares each that has a `ticks` rate with the fastest `baseline/` one.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace {

/// Google Benchmark 1.8 replaced `error_occurred` with `skipped`.
bool was_cut_short(const auto& run) {
  if constexpr (requires { run.skipped; }) {
    return static_cast<bool>(run.skipped);
  } else {
    return run.error_occurred;
  }
}

/// Passes all on to the usual reporter, and adds the ratios.
class RatioReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return table_->ReportContext(context); }

  void ReportRuns(const std::vector<Run>& runs) override {
    table_->ReportRuns(runs);
    for (const Run& run : runs) {
      failed_ = failed_ || was_cut_short(run);
      const auto ticks = run.counters.find("ticks");
      // The median comes after the repetitions, and replaces them.
      const bool typical = run.run_type == Run::RT_Iteration || run.aggregate_name == "median";
      if (typical && ticks != run.counters.end())
        rates_[run.run_name.function_name] = ticks->second;
    }
  }

  void Finalize() override {
    table_->Finalize();
    double baseline = 0;
    for (const auto& [name, rate] : rates_) {
      if (name.starts_with("baseline/")) baseline = std::max(baseline, rate);
    }
    if (baseline == 0) return;
    // JSON and CSV must have stdout to themselves.
    const bool console = dynamic_cast<benchmark::ConsoleReporter*>(table_) != nullptr;
    std::ostream& out = console ? std::cout : std::cerr;
    out << fmt::format("\n{:<24}{:>16}{:>24}\n", "", "million ticks/s", "to the faster baseline");
    for (const auto& [name, rate] : rates_) {
      out << fmt::format("{:<24}{:>16.2f}{:>23.2f}x\n", name, rate / 1e6, rate / baseline);
    }
  }

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  /// Owned by Google Benchmark.
  benchmark::BenchmarkReporter* table_ = benchmark::CreateDefaultDisplayReporter();
  std::map<std::string, double> rates_;
  bool failed_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  // Before the user's flags, which therefore win.
  std::vector<std::string> defaults{"--benchmark_repetitions=7", "--benchmark_min_time=0.1",
                                    "--benchmark_enable_random_interleaving=true",
                                    "--benchmark_display_aggregates_only=true"};
  std::vector<char*> words{argv[0]};
  for (std::string& flag : defaults) words.push_back(flag.data());
  words.insert(words.end(), argv + 1, argv + argc);
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) return 2;

  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
  return reporter.failed() ? 1 : 0;
}
