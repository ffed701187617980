#include <ostream>

#include "cli/commands.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/markup.hpp"
#include "harness/report/search_report.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/tuning.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Prepared load_level(const std::string& level, const Recipe& overrides, Context& context,
                    const std::shared_ptr<FileCache>& files) {
  SetupLoader loader(context.game, overrides, files);
  Prepared prepared = loader.load({.level = level}, level_file(level).parent_path());
  print_warnings(context, loader.take_warnings());
  return prepared;
}

/// A folder that holds anything may hold somebody's recordings.
void claim_routes_folder(const fs::path& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error(folder, "is in use; give --routes a folder that is new or empty");
  }
}

void write_route(const GameType& game, const Prepared& prepared, const Finding& finding,
                 const fs::path& level, const fs::path& file) {
  const Recipe recipe = recipe_to_save(prepared, level_file(level).parent_path(), file);
  write_replay(file, {make_header(game.info, prepared.setup, recipe), finding.inputs,
                      run_inputs(game, prepared.setup, finding.inputs)});
}

Exit run_explore(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  const std::string level = arguments.text("LEVEL");
  const std::string against = arguments.text("--against");
  const std::string svg = arguments.text("--svg");
  const fs::path routes = arguments.text("--routes");
  const ClaimedOutput claim = claim_output(arguments, "--svg", FileKind::kOther, game.info);
  if (!routes.empty()) claim_routes_folder(routes);

  const std::shared_ptr<FileCache> files = make_file_cache();
  Recipe overrides = read_overrides(arguments);
  const Prepared today = load_level(level, overrides, context, files);
  require_goal(game, today.setup, "explore", level);
  Prepared other;
  if (arguments.has("--against")) {
    // `--set` is the retune that is being asked about.
    overrides.settings.clear();
    overrides.tuning =
        against == "default" && find_preset(game.info, against) == nullptr ? "" : against;
    try {
      other = load_level(level, overrides, context, files);
    } catch (const Error& error) {
      throw Error(replace_all(error.what(), "--tuning", "--against") +
                  "; `--against default` is the project's own tuning");
    }
  }

  const Exploration found =
      explore_level(game, today.setup,
                    {.limits = {read_budget(arguments, game), read_max_memory(arguments),
                                progress_bar(context, "Exploring")},
                     .against = arguments.has("--against") ? &other.setup : nullptr,
                     .jobs = read_jobs(arguments)});
  if (found.has_ended) {
    throw Error(level, "the player starts dead or in the goal, so there is nothing to explore");
  }

  if (!svg.empty()) {
    write_file(svg,
               exploration_svg(found, against.empty() ? level : level + ", against " + against));
  }
  if (!routes.empty()) {
    fs::create_directories(routes);
    for (const auto& [kind, name, finding] : named_findings(found)) {
      write_route(game, kind == "lost" ? other : today, *finding, level,
                  routes / (name + ".replay"));
    }
  }
  if (svg != "/dev/stdout") {
    const Controls controls = controls_of(game.info);
    context.out << (arguments.has("--json") ? json_text(exploration_json(found, controls))
                                            : exploration_text(found, controls, level, against));
  }
  return found.traps.empty() ? Exit::kOk : Exit::kNo;
}

}  // namespace

Command explore_command() {
  return {.name = "explore",
          .summary = "Map where the player can stand, and find traps",
          .example = "explore cave.tmx --set jump.speed=395 --against default --svg cave.svg",
          .options = with_overrides({
              {"LEVEL", Arity::kRequired, "", "A level with a goal"},
              {"--against", Arity::kOptional, "PRESET|FILE",
               "Also list the ground that was gained and lost since this tuning; `default` is the "
               "project's own"},
              {"--svg", Arity::kOptional, "OUT", "Draw the map and its routes into this file"},
              {"--routes", Arity::kOptional, "FOLDER", "Save each route there as a replay"},
              budget_option(),
              max_memory_option(),
              jobs_option(),
              json_option(),
          }),
          .run = run_explore};
}

}  // namespace surefoot
