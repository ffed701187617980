#include "surefoot/harness/solve.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/report/counted.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/search/explore/exploration.hpp"
#include "surefoot/harness/repair.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Solution search(const Arguments& arguments, Context& context, const Setup& setup) {
  const std::uint64_t budget = read_budget(arguments, context.game);
  Solution solution = solve(context.game, setup,
                            {.budget = budget,
                             .max_bytes = read_max_memory(arguments),
                             .progress = progress_bar(context, "Searching")});
  if (!solution.found) return solution;
  // Without snapshots, the same work takes far longer.
  const std::uint64_t parts = context.game.snapshot_size > 0 ? 8 : 200;
  solution.inputs = with_centred_jumps(context.game, setup, solution.inputs, budget / parts);
  const Trace trace = run_inputs(context.game, setup, solution.inputs);
  solution.end =
      RoleColumns(context.game.info.roles, trace.fields).position(trace.row(trace.rows() - 1));
  return solution;
}

Exit solve_level(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  const std::string level = arguments.text("LEVEL");
  const fs::path output = arguments.text("--output");
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  SetupLoader loader(game, read_overrides(arguments));
  const fs::path folder = level_file(level).parent_path();
  const Prepared prepared = loader.load({.level = level}, folder);
  print_warnings(context, loader.take_warnings());

  require_goal(game, prepared.setup, "solve", level);

  const Solution solution = search(arguments, context, prepared.setup);
  const ReplayHeader header =
      make_header(game.info, prepared.setup, recipe_to_save(prepared, folder, output));
  if (solution.found) {
    write_replay(output,
                 {header, solution.inputs, run_inputs(game, prepared.setup, solution.inputs)});
  }

  if (!solution.found && !arguments.has("--json")) {
    const bool shows_no_goal = known_goals(game, prepared.setup).empty();
    context.out << fmt::format(
        "{}: no route found within the budget of {} ticks\n"
        "The run that {} reached {},{} after {}. A larger --budget searches for longer.\n",
        level, read_budget(arguments, context.game),
        shows_no_goal ? "went furthest" : "came nearest to a goal", std::lround(solution.end.x),
        std::lround(solution.end.y), describe_length(solution.inputs.size(), header.tick_rate));
    // Such a game wasn't refused, as it may finish by a rule of its own.
    if (shows_no_goal && game.describe_level != nullptr) {
      context.out << "The level draws no goal. If it needs one, add it, or give --goal X,Y,W,H.\n";
    }
  } else if (!arguments.has("--json")) {
    report_written(arguments, context, "Saved a route of", solution.inputs.size(),
                   header.tick_rate);
  } else if (!solution.found || output != "/dev/stdout") {
    context.out << solution_json(solution, output.string(), header.tick_rate);
  }
  return solution.found ? Exit::kOk : Exit::kNo;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = "Search for inputs that finish a level alive",
          .example = "solve gap.toml -o gap.replay",
          .options = with_overrides({
              {"LEVEL", Arity::kRequired, "", "A level with a goal"},
              output_option(Arity::kRequired, "OUT.replay", "Where to save the route"),
              budget_option(),
              max_memory_option(),
              json_option(),
          }),
          .run = solve_level};
}

}  // namespace surefoot
