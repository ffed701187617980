// The commands that describe something without playing it: level, info and params.

#include <ostream>

#include "cli/commands.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {
namespace {

Exit level(const Arguments& arguments, Context& context) {
  if (context.game.describe_level == nullptr) {
    throw Error("level",
                "this game can't describe its levels; give it the hook 'static "
                "LevelDescription describe_level(const LevelRequest&, Warnings&)'");
  }
  const Recipe overrides = read_overrides(arguments);
  const LevelRequest request{arguments.text("LEVEL"), overrides.spawn, overrides.goal};
  const std::string svg = arguments.text("--svg");
  const ClaimedOutput claim = claim_output(arguments, "--svg", FileKind::kOther, context.game.info);
  detail::note_read(level_file(request.path), "level");

  Warnings warnings;
  const LevelDescription description = context.game.describe_level(request, warnings);
  if (arguments.has("--svg")) {
    write_file(svg, level_svg(description, request.path.filename().string()));
  }
  print_warnings(context, warnings);
  context.out << (arguments.has("--json") ? level_json(description, warnings)
                                          : level_text(description));
  return Exit::kOk;
}

Exit info(const Arguments& arguments, Context& context) {
  const ReplayReader reader(arguments.text("REPLAY"));
  const GameInfo& game = context.game.info;
  context.out << (arguments.has("--json") ? replay_json(reader, game) : replay_text(reader, game));
  return Exit::kOk;
}

Exit params(const Arguments& arguments, Context& context) {
  if (arguments.has("--json") && arguments.has("--markdown")) {
    throw Error("params", "--json and --markdown both print to stdout; give one of them");
  }
  const GameInfo& game = context.game.info;
  const Prepared tuning = SetupLoader(context.game, read_overrides(arguments)).load_tuning({}, ".");
  if (arguments.has("--markdown")) {
    context.out << params_markdown(game, tuning.setup.params);
  } else {
    context.out << (arguments.has("--json") ? params_json(game, tuning)
                                            : params_text(game, tuning));
  }
  return Exit::kOk;
}

}  // namespace

Command level_command() {
  return {.name = "level",
          .summary = "Show what was understood of a level, and by which rule",
          .example = "level maps/cave.tmx --svg cave.svg",
          .options = {{"LEVEL", Arity::kRequired, "", "The level's file"},
                      {"--svg", Arity::kOptional, "OUT", "Draw the level into this file"},
                      {"--spawn", Arity::kOptional, "X,Y", "Start with the feet here"},
                      {"--goal", Arity::kOptional, "X,Y,W,H", "Finish in this rectangle"},
                      json_option()},
          .run = level};
}

Command info_command() {
  return {.name = "info",
          .summary = "Show a replay's game, length, level, tuning and build",
          .example = "info run.replay --json",
          .options = {{"REPLAY", Arity::kRequired, "", "A .replay file"}, json_option()},
          .run = info,
          .plays_project = false};
}

Command params_command() {
  return {.name = "params",
          .summary = "List every tuning key: value, unit, range and meaning",
          .example = "params --json",
          .options = with_overrides(
              {json_option(), {"--markdown", Arity::kFlag, "", "Print reference tables"}}),
          .run = params};
}

}  // namespace surefoot
