#include "surefoot/bench/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "bench/measurement.hpp"
#include "harness/run/cursor.hpp"
#include "harness/search/goal.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

constexpr double kMaxSeconds = 3600;
/// Below this, going back to the start is a visible part of each pass.
constexpr std::size_t kFewTicks = 30;

double read_seconds(const Arguments& arguments) {
  if (!arguments.has("--seconds")) return 1;
  const double seconds = parse_number(arguments.text("--seconds"), "--seconds");
  if (seconds <= 0 || seconds > kMaxSeconds) {
    throw Error("--seconds", fmt::format("can't be {}; it must be above 0 and at most {}",
                                         format_number(seconds), kMaxSeconds));
  }
  return seconds;
}

std::vector<Input> read_inputs(ReplayReader& reader, const GameInfo& game,
                               const std::string& path) {
  std::vector<Input> inputs;
  inputs.reserve(reader.ticks());
  while (const std::optional<Batch> batch = reader.next()) {
    inputs.insert(inputs.end(), batch->inputs.begin(), batch->inputs.end());
  }
  translate_inputs(inputs, reader.header().controls, controls_of(game), path);
  return inputs;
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

/// Plays until death or the finish, after which ticks cost next to nothing and would flatter a
/// tuning. Fills in the ticks and their counters.
void count_work(const GameType& game, Measurement& measurement, std::span<const Input> inputs) {
  constexpr std::size_t kRowsAtOnce = 1024;
  Cursor cursor(game, measurement.setup);
  const Goal goal = Goal::finish_alive(game.info.roles, cursor.fields());
  const std::vector<Counter> before = cursor.game().counters();
  while (cursor.tick() < inputs.size() && goal.outcome_of(cursor.row()).kind == Outcome::kOpen) {
    const std::span<const Input> rest = inputs.subspan(cursor.tick());
    cursor.run(rest.first(std::min(rest.size(), kRowsAtOnce)), goal.conditions());
  }
  measurement.ticks = cursor.tick();
  measurement.counters = cursor.game().counters();
  for (Counter& counter : measurement.counters) {
    const auto start = std::ranges::find(before, counter.name, &Counter::name);
    if (start != before.end()) counter.count -= start->count;
  }
}

Warnings timing_warnings(std::span<const Measurement> measurements, const std::string& path) {
  Warnings warnings;
  const Measurement& first = measurements.front();
  std::size_t fewest = first.ticks;
  for (const Measurement& other : measurements) {
    fewest = std::min(fewest, other.ticks);
    if (other.ticks == first.ticks) continue;
    warnings.push_back(fmt::format(
        "{}: the tunings differ in the ticks before death or the finish ({} under {}, {} under "
        "{}), so they are timed on different parts of the run",
        path, first.ticks, first.tuning, other.ticks, other.tuning));
  }
  if (fewest < kFewTicks) {
    warnings.push_back(
        fmt::format("{}: with under {} ticks to time, the speeds are rough; record a longer run",
                    path, kFewTicks));
  }
  return warnings;
}

Exit run_bench(const Arguments& arguments, Context& context) {
  const double seconds = read_seconds(arguments);
  Recipe overrides = read_overrides(arguments);
  const std::string path = arguments.text("REPLAY");
  ReplayReader reader(path);
  check_replay_fits(context.game.info, reader.header(), path);
  const std::vector<Input> inputs = read_inputs(reader, context.game.info, path);

  std::vector<std::string> tunings = arguments.list("--tuning");
  if (tunings.empty()) tunings.emplace_back();
  std::vector<Measurement> measurements;
  for (const std::string& tuning : tunings) {
    overrides.tuning = tuning;
    Measurement& measurement = measurements.emplace_back();
    measurement.tuning = tuning.empty() ? "recorded" : tuning;
    measurement.setup = setup_under(overrides, reader.header(), path, context);
    count_work(context.game, measurement, inputs);
    if (measurement.ticks == 0) {
      throw Error(path, fmt::format("has no tick before death or the finish under the tuning '{}'; "
                                    "record a longer run, or start elsewhere with --spawn",
                                    measurement.tuning));
    }
  }
  print_warnings(context, timing_warnings(measurements, path));

  measure_speeds(context.game, measurements, inputs, seconds);
  context.out << (arguments.has("--json") ? measurements_json(measurements)
                                          : format_measurements(measurements));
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
               json_option()}),
          .run = run_bench};
}

}  // namespace surefoot
