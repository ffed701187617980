// The commands about one run's timing: repair and slack.

#include <fmt/core.h>

#include <ostream>

#include "cli/commands.hpp"
#include "cli/open_run.hpp"
#include "cli/publish.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/search_report.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/search/slack/presses.hpp"
#include "harness/suite/windows.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/report.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Exit run_repair(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  require_roles(game.info, "repair", {GameRole::kPosition});
  const fs::path path = arguments.text("REPLAY");
  const fs::path output = arguments.text("--output");
  if (extension_of(output) == ".inputs") {
    throw Error(output, "repair writes a replay; to repair a script, run test --repair --update");
  }
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  const auto [loaded, today, script] = open_run(arguments, context, false);

  RepairOptions options = loaded.repair_options();
  options.budget = read_budget(arguments, game);
  options.max_bytes = read_max_memory(arguments);
  options.progress = progress_bar(context, "Repairing");
  const Repair repair = repair_run(game, today.setup, loaded.inputs, loaded.intent, options);
  options.progress = {};  // Wipes the bar.
  if (script && !repair.impasse) {
    const SearchReports searches =
        run_searches(game, today.setup, *script, &repair, nullptr,
                     {.budget = options.budget, .max_bytes = options.max_bytes});
    if (const SearchReport* failure = first_failure(searches)) {
      context.out << (arguments.has("--json")
                          ? json_text({{"repaired", false}, {"searches", {search_json(*failure)}}})
                          : path.string() + ": not repaired, as a search fails\n" +
                                describe_search(*failure));
      return Exit::kNo;
    }
  }
  const ReplayHeader header =
      make_header(game.info, today.setup, recipe_to_save(today, path.parent_path(), output));
  if (!repair.impasse) {
    write_replay(output, {header, repair.inputs, run_inputs(game, today.setup, repair.inputs)});
  }
  if (arguments.has("--json")) {
    context.out << repair_json(repair);
  } else if (repair.impasse) {
    context.out << fmt::format("{}: {}\n", path.string(), format_impasse(*repair.impasse));
  } else if (output != "/dev/stdout") {
    if (repair.edits.empty()) context.out << "The intent holds with no edit.\n";
    if (repair.rerouted()) context.out << "The intent holds by a new route.\n";
    for (const Edit& edit : repair.edits) context.out << format_edit(edit) << '\n';
    if (!repair.outcomes.empty()) {
      context.out << "It ends differently: " << format_outcomes(repair.outcomes) << '\n';
    }
    report_written(arguments, context, "Wrote", repair.inputs.size(), header.tick_rate);
  }
  return repair.impasse ? Exit::kNo : Exit::kOk;
}

Exit run_slack(const Arguments& arguments, Context& context) {
  const SuiteOptions options{.button = arguments.text("--button"),
                             .max_tightening = read_max_tightening(arguments)};
  const std::size_t button = button_to_measure(context.game.info, options.button);
  const auto [loaded, today, script] = open_run(arguments, context, true);
  const bool as_json = arguments.has("--json");
  if (!options.max_tightening) {
    const std::vector<Jump> jumps = without_idle_presses(measure_presses(
        context.game, today.setup, loaded.inputs, button, progress_bar(context, "Measuring")));
    context.out << (as_json ? slack_json(jumps) : slack_text(jumps, options.button));
    return Exit::kOk;
  }
  const std::vector<JumpReport> reports =
      compare_windows(context.game, today.setup, loaded, nullptr, options);
  std::vector<Jump> jumps;
  jumps.reserve(reports.size());
  for (const JumpReport& report : reports) jumps.push_back(report.now);
  context.out << (as_json ? slack_json(reports)
                          : slack_text(jumps, options.button) + describe_windows(reports));
  return std::ranges::any_of(reports, &JumpReport::too_tight) ? Exit::kNo : Exit::kOk;
}

}  // namespace

Command repair_command() {
  return {.name = "repair",
          .summary = "Edit a run's timing until it meets its intent on today's setup",
          .example = "repair run.replay --set jump.speed=395 -o repaired.replay",
          .options = with_overrides(
              {{"REPLAY", Arity::kRequired, "", "A replay, or a script"},
               output_option(Arity::kRequired, "OUT.replay", "Where to save the repaired run"),
               budget_option(),
               max_memory_option(),
               json_option()}),
          .run = run_repair};
}

Command slack_command() {
  return {.name = "slack",
          .summary = "Show on which ticks each jump of a run would still work",
          .example = "slack run.replay --set jump.coyote_ticks=0",
          .options = with_overrides({{"REPLAY", Arity::kRequired, "", "A replay, or a script"},
                                     button_option(),
                                     max_tightening_option(),
                                     json_option()}),
          .run = run_slack};
}

}  // namespace surefoot
