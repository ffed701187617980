#include "surefoot/harness/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/publish.hpp"
#include "cli/selection.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using Json = nlohmann::ordered_json;

Json value_json(const SweepGrid& grid, std::size_t row, std::size_t axis) {
  return param_json(grid.axes[axis].param, grid.value(row, axis));
}

Json values_json(const SweepGrid& grid, std::size_t row) {
  Json values = Json::object();
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
    values[std::string(grid.axes[axis].param.key)] = value_json(grid, row, axis);
  }
  return values;
}

Json causes_json(const Sweep& sweep, const SweepRow& row) {
  Json causes = Json::object();
  for (const SweepFailure& failure : row.failures)
    causes[sweep.tests[failure.test]] = failure.cause;
  return causes;
}

Json row_json(const Sweep& sweep, const SweepRow& row) {
  Json verdicts = Json::object();
  for (std::size_t test = 0; test < sweep.tests.size(); ++test) {
    verdicts[sweep.tests[test]] = verdict_name(row.verdicts[test]);
  }
  Json rerouted = Json::array();
  for (const std::size_t test : row.rerouted) rerouted.push_back(sweep.tests[test]);
  return {{"index", row.index},
          {"values", values_json(sweep.grid, row.index)},
          {"holds", row.holds()},
          {"verdicts", std::move(verdicts)},
          {"causes", causes_json(sweep, row)},
          {"rerouted", std::move(rerouted)}};
}

Json range_json(const Sweep& sweep, const SweepRange& range) {
  const SweepGrid& grid = sweep.grid;
  const auto limit = [&](std::optional<std::size_t> row) -> Json {
    if (!row) return nullptr;
    return {{"value", value_json(grid, *row, range.axis)},
            {"causes", causes_json(sweep, sweep.rows[*row])}};
  };
  const std::string key(grid.axes[range.axis].param.key);
  Json others = values_json(grid, range.low);
  others.erase(key);
  return {{"key", key},
          {"from", value_json(grid, range.low, range.axis)},
          {"to", value_json(grid, range.high, range.axis)},
          {"with", std::move(others)},
          {"below", limit(range.below)},
          {"above", limit(range.above)}};
}

Json sweep_json(const Sweep& sweep) {
  Json rows = Json::array();
  for (const SweepRow& row : sweep.rows) rows.push_back(row_json(sweep, row));
  Json ranges = sweep.is_complete() ? Json::array() : Json();
  for (const SweepRange& range : sweep_ranges(sweep)) ranges.push_back(range_json(sweep, range));
  const std::optional<std::size_t> roomiest = roomiest_row(sweep);
  return {{"tests", sweep.tests},
          {"total_rows", sweep.grid.size()},
          {"rows", std::move(rows)},
          {"ranges", std::move(ranges)},
          {"most_room", roomiest ? values_json(sweep.grid, *roomiest) : Json()}};
}

/// Each test's first error. One wrong key or file is often the fault of them all.
std::string describe_errors(const Sweep& sweep) {
  constexpr std::size_t kMaxShown = 5;
  std::set<std::size_t> tests;
  std::string text;
  for (const SweepRow& row : sweep.rows) {
    for (const SweepFailure& failure : row.failures) {
      if (row.verdicts[failure.test] != Verdict::kError) continue;
      if (!tests.insert(failure.test).second || tests.size() > kMaxShown) continue;
      std::string place;
      for (const Setting& setting : sweep.grid.settings(row.index)) {
        place += fmt::format(" {}={}", setting.key, setting.value);
      }
      text += fmt::format("error: {} (first at{})\n", failure.cause, place);
    }
  }
  if (tests.size() <= kMaxShown) return text;
  return text +
         fmt::format("error: and {} more; --json gives every cause\n", tests.size() - kMaxShown);
}

bool ran_nothing(const Sweep& sweep) {
  return !sweep.rows.empty() && std::ranges::all_of(sweep.rows, [](const SweepRow& row) {
    return std::ranges::count(row.verdicts, Verdict::kError) == std::ssize(row.verdicts);
  });
}

void warn_of_ignored_settings(const Recipe& overrides, const SweepGrid& grid, Warnings& warnings) {
  for (const Setting& setting : overrides.settings) {
    for (const SweepAxis& axis : grid.axes) {
      if (!equal_ignoring_case(setting.key, axis.param.key)) continue;
      warnings.push_back(fmt::format("--set: {} is also varied, and --vary wins", axis.param.key));
    }
  }
}

Exit sweep(const Arguments& arguments, Context& context) {
  const SweepGrid grid = parse_sweep_grid(context.game.info, arguments.list("--vary"));
  const Shard shard = read_shard(arguments);
  const std::string chart = arguments.text("--svg");
  if (arguments.has("--svg") && extension_of(chart) != ".svg") {
    throw Error(chart, "--svg writes an .svg file; give it that extension");
  }
  const ClaimedOutput claim = claim_output(arguments, "--svg", FileKind::kOther, context.game.info);
  SuiteOptions options{.overrides = read_overrides(arguments),
                       .jobs = read_jobs(arguments),
                       .repair = arguments.has("--repair"),
                       .budget = read_budget(arguments),
                       .min_slack = read_min_slack(arguments),
                       .progress = progress_bar(context, "Sweeping")};
  Warnings warnings;
  warn_of_ignored_settings(options.overrides, grid, warnings);
  const std::vector<std::string> words = arguments.list("PATH");
  const std::vector<std::filesystem::path> paths(words.begin(), words.end());
  const auto tests = filter_tests(find_tests(paths, warnings), arguments.list("--filter"));
  check_overrides_apply(context.game, tests, options.overrides, grid);

  const Sweep result = run_sweep(context.game, tests, grid, options, shard, warnings);
  options.progress = {};  // Wipes the bar.

  std::ostringstream out;
  std::ostringstream err;
  Context held{context.game, context.program, out, err};
  print_warnings(held, warnings);
  err << describe_errors(result);
  if (arguments.has("--json")) {
    print_document(held, sweep_json(result));
  } else if (!ran_nothing(result)) {
    out << format_sweep(result);
  }
  print_inert(context, out.str(), err.str(), arguments.has("--json"));
  if (!chart.empty()) write_file(chart, sweep_svg(result));
  return exit_for(result);
}

}  // namespace

Command sweep_command() {
  return {.name = "sweep",
          .summary = "Find the values of a parameter that keep every test's intent",
          .example = "sweep tests --vary jump.speed=360:480:10 --repair",
          .options = with_overrides(
              {{"PATH", Arity::kOneOrMore, "", "Tests, or folders to search for them"},
               {"--vary", Arity::kOneOrMore, "KEY=FROM:TO:STEP",
                "Try these values, TO included, or those of KEY=A,B,C; repeat it for a grid"},
               {"--repair", Arity::kFlag, "", "Also accept a run whose timing can be repaired"},
               budget_option(),
               min_slack_option(),
               {"--filter", Arity::kAny, "GLOB", "Run only the tests whose names match"},
               {"--svg", Arity::kOptional, "OUT.svg", "Also draw the safe ranges"},
               jobs_option(),
               shard_option(),
               json_option()}),
          .run = sweep};
}

}  // namespace surefoot
