#include "surefoot/bench/command.hpp"

#include <fmt/core.h>

#include <ostream>

#include "bench/comparability.hpp"
#include "bench/parts.hpp"
#include "bench/slowdown.hpp"
#include "bench/speed_gate.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/run/role_columns.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

constexpr double kMaxSeconds = 3600;
constexpr std::uint64_t kMaxRepetitions = 1000;

double read_seconds(const Arguments& arguments) {
  if (!arguments.has("--seconds")) return 1;
  const double seconds = parse_number(arguments.text("--seconds"), "--seconds");
  if (seconds <= 0 || seconds > kMaxSeconds) {
    throw Error("--seconds", fmt::format("can't be {}; it must be above 0 and at most {}",
                                         format_number(seconds), kMaxSeconds));
  }
  return seconds;
}

std::optional<double> read_max_slowdown(const Arguments& arguments) {
  if (!arguments.has("--max-slowdown")) return std::nullopt;
  std::string text = arguments.text("--max-slowdown");
  if (text.ends_with('%')) text.pop_back();
  const double percent = parse_number(text, "--max-slowdown");
  if (percent < 0) throw Error("--max-slowdown", "must be 0 per cent or more");
  if (arguments.list("--tuning").size() < 2 && !arguments.has("--baseline")) {
    throw Error("--max-slowdown", "has nothing to compare; give --tuning twice, or --baseline");
  }
  return percent;
}

TimingOptions read_timing(const Arguments& arguments, bool gates_speed, Context& context) {
  TimingOptions options{
      .seconds = read_seconds(arguments),
      .run_name = std::filesystem::path(arguments.text("REPLAY")).stem().string()};
  if (const auto count = arguments.count("--benchmark_repetitions", 1, kMaxRepetitions)) {
    options.repetitions = static_cast<int>(*count);
  }
  if (gates_speed && options.repetitions < kFewestGateRepetitions) {
    options.repetitions = kFewestGateRepetitions;
    print_warnings(context, {fmt::format("--max-slowdown needs {} repetitions, and runs that many",
                                         kFewestGateRepetitions)});
  }
  if (arguments.has("--benchmark_out_format") &&
      arguments.text("--benchmark_out_format") != "json") {
    throw Error("--benchmark_out_format", "can only be json");
  }
  return options;
}

/// The stored setup, with only what the overrides reach taken from today's files. So a replay can
/// be timed far from its project.
Setup setup_under(const Recipe& overrides, const ReplayHeader& header,
                  const std::filesystem::path& replay, Context& context) {
  SetupLoader loader(context.game, overrides);
  const std::filesystem::path folder = std::filesystem::absolute(replay).parent_path();
  Setup setup = header.setup;
  if (!overrides.tuning.empty() || !overrides.settings.empty()) {
    const Setup today = loader.load_tuning(header.recipe, folder).setup;
    setup.params = today.params;
    setup.revision = today.revision;
  }
  if (overrides.spawn || overrides.goal)
    setup.level = loader.load(header.recipe, folder).setup.level;
  setup.seed = overrides.seed.value_or(setup.seed);
  print_warnings(context, loader.take_warnings());
  return setup;
}

/// Each tuning with its own part of the run.
std::vector<Measurement> play_tunings(const Arguments& arguments, Context& context,
                                      const ReplayHeader& header, const StoredInputs& run) {
  const GameType& game = context.game;
  const std::string path = arguments.text("REPLAY");
  const std::uint64_t budget = read_budget(arguments, game);
  std::optional<LoadedTest> to_repair;
  if (arguments.has("--repair")) {
    require_roles(game.info, "--repair", {GameRole::kPosition});
    to_repair = load_test(game, nullptr, path);
  }
  Recipe overrides = read_overrides(arguments);
  std::vector<std::string> tunings = arguments.list("--tuning");
  if (tunings.empty()) tunings.emplace_back();
  std::vector<Measurement> measurements;
  for (const std::string& tuning : tunings) {
    overrides.tuning = tuning;
    Measurement& measurement = measurements.emplace_back();
    measurement.tuning = tuning.empty() ? "recorded" : tuning;
    measurement.setup = setup_under(overrides, header, path, context);
    measurement.inputs =
        to_repair ? repaired_inputs(game, *to_repair, measurement, budget, path) : run.inputs;
    play_live_part(game, measurement);
    measurement.own_ticks = measurement.ticks();
    if (measurement.ticks() == 0) {
      throw Error(path, fmt::format("has no tick before death or the finish under the tuning '{}'; "
                                    "record a longer run, or start elsewhere with --spawn",
                                    measurement.tuning));
    }
  }
  return measurements;
}

/// All of the report but the speeds.
BenchReport count_work(const Arguments& arguments, Context& context, std::optional<double> limit) {
  const std::string path = arguments.text("REPLAY");
  std::optional<Baseline> baseline;
  if (arguments.has("--baseline")) baseline = read_baseline(arguments.text("--baseline"));
  ReplayReader reader(path);
  check_replay_fits(context.game.info, reader.header(), path);
  note_sources(reader.header().recipe, path);
  const StoredInputs run = read_stored_inputs(reader, context.game.info, path);
  const std::vector<Measurement> own = play_tunings(arguments, context, reader.header(), run);

  BenchReport report{.workload = {.digest = digest_of(run.inputs, own.front().setup),
                                  .repaired = arguments.has("--repair")},
                     .gates_speed = limit && own.size() > 1,
                     .gates_counts = baseline.has_value()};
  report.workload.shared =
      arguments.has("--shared") || (report.gates_speed && !report.workload.repaired);
  std::vector<Measurement> shared;
  if (report.workload.shared || (baseline && baseline->workload.shared)) {
    shared = shared_part(context.game, own);
  }
  report.measurements = report.workload.shared ? shared : own;
  if (report.gates_speed) check_comparable(own, run.live_ticks, arguments.has("--shared"), path);
  Warnings warnings = part_warnings(report, own, path);
  check_differences_show(context.game, report, path, warnings);
  if (baseline) {
    check_workload(*baseline, report.workload, warnings);
    const bool plays_recorded = !arguments.has("--tuning") && !arguments.has("--set");
    if (plays_recorded && was_retuned(context.game, reader.header(), path)) {
      warnings.push_back(path +
                         ": its tuning has changed since it was recorded, and only the recorded "
                         "one is checked; name today's with --tuning");
    }
    report.failures = compare_counts(*baseline, baseline->workload.shared ? shared : own,
                                     limit.value_or(0), warnings);
  }
  print_warnings(context, warnings);
  return report;
}

Exit run_bench(const Arguments& arguments, Context& context) {
  const std::optional<double> limit = read_max_slowdown(arguments);
  const TimingOptions options =
      read_timing(arguments, limit && arguments.list("--tuning").size() > 1, context);
  const ClaimedOutput claim =
      claim_output(arguments, "--benchmark_out", FileKind::kOther, context.game.info);
  BenchReport report = count_work(arguments, context, limit);
  // Opened first, so that a wrong path doesn't waste the timing.
  std::optional<AtomicFile> file;
  if (claim) file.emplace(arguments.text("--benchmark_out"));

  const Timing timing = report.gates_speed
                            ? gate_speeds(context.game, report, *limit, options,
                                          !arguments.has("--benchmark_repetitions"))
                            : measure_speeds(context.game, report.measurements, options);
  if (!timing.doubt.empty()) print_warnings(context, {timing.doubt});
  if (file) {
    file->write(timing.json);
    file->commit();
  }
  std::ostream& out =
      arguments.text("--benchmark_out") == "/dev/stdout" ? context.err : context.out;
  out << (arguments.has("--json") ? bench_json(report) : bench_text(report));
  if (!report.failures.empty()) return Exit::kNo;
  if (!report.undecided.empty()) throw Error("--max-slowdown", report.undecided.front());
  return Exit::kOk;
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time the movement loop on a run, under each tuning",
          .example = "bench run.replay --tuning momentum --tuning floaty.toml",
          .options = with_overrides(
              {{"REPLAY", Arity::kRequired, "", "The run whose level and inputs are played"},
               {"--tuning", Arity::kAny, "PRESET|FILE",
                "A tuning to time; repeatable. By default the recorded one"},
               {"--seconds", Arity::kOptional, "S", "Time to spend on each tuning; by default 1"},
               {"--max-slowdown", Arity::kOptional, "PERCENT",
                "Fail if a later tuning is slower than the first by more, or a count has grown by "
                "more"},
               {"--baseline", Arity::kOptional, "FILE",
                "Fail if an exact count has grown since this earlier --json"},
               {"--shared", Arity::kFlag, "", "Time only the ticks that every tuning plays"},
               {"--repair", Arity::kFlag, "", "Repair the run for each tuning, and time that"},
               budget_option(),
               {"--benchmark_repetitions", Arity::kOptional, "N",
                "Split each tuning's time into this many repetitions; by default 9"},
               {"--benchmark_out", Arity::kOptional, "FILE", "Write Google Benchmark's JSON"},
               {"--benchmark_out_format", Arity::kOptional, "json", "The only format"},
               json_option()}),
          .run = run_bench};
}

}  // namespace surefoot
