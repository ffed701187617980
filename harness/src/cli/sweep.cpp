#include "surefoot/harness/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/games.hpp"
#include "cli/publish.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/suite/test_setup.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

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

Exit sweep(const Arguments& arguments, Context& outer) {
  Warnings warnings;
  const std::vector<std::string> words = arguments.list("PATH");
  const std::vector<std::filesystem::path> paths(words.begin(), words.end());
  const auto tests = filter_tests(find_tests(paths, warnings), arguments.list("--filter"));
  Context context = with_game(outer, game_of_all(tests, outer));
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
                       .budget = read_budget(arguments, context.game),
                       .min_slack = read_min_slack(arguments),
                       .progress = progress_bar(context, "Sweeping"),
                       .max_bytes = read_max_memory(arguments)};
  warn_of_ignored_settings(options.overrides, grid, warnings);
  check_overrides_apply(context.game, tests, options.overrides, grid);

  const Sweep result = run_sweep(context.game, tests, grid, options, shard, warnings);
  options.progress = {};  // Wipes the bar.

  const bool as_json = arguments.has("--json");
  const std::string table = as_json || ran_nothing(result) ? "" : format_sweep(result);
  print_inert(context, as_json ? sweep_json(result) : table, warnings, sweep_errors(result),
              as_json);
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
               max_memory_option(),
               min_slack_option(),
               {"--filter", Arity::kAny, "GLOB", "Run only the tests whose names match"},
               {"--svg", Arity::kOptional, "OUT.svg", "Also draw the safe ranges"},
               jobs_option(),
               shard_option(),
               json_option()}),
          .run = sweep};
}

}  // namespace surefoot
