#include "surefoot/viewer/commands.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <ostream>

#include "harness/commands/free_name.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/own_window.hpp"
#include "harness/engines/engine.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/harness/setups.hpp"
#include "viewer/play/live.hpp"
#include "viewer/watch/screen.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

/// `remedy` ends the message, and starts with its own punctuation.
void require_drawing(const GameType& game, const char* command, const std::string& remedy) {
  if (game.draws) return;
  throw Error(
      fmt::format("{} needs the Draws hook, which the game '{}' lacks; give it "
                  "`draw_level(Drawing&) const` and `draw(Drawing&) const`{}",
                  command, game.info.name, remedy));
}

Exit run_play(const Arguments& arguments, Context& context) {
  const bool has_window = context.game.engine && context.game.engine->features().has_window;
  if (!has_window) {
    require_drawing(context.game, "play",
                    fmt::format(", or record a script with `{} record`", context.program));
  }
  const fs::path output = arguments.has("--output") ? fs::path(arguments.text("--output"))
                                                    : free_name("play", ".replay");
  const Recipe recipe{.level = arguments.text("LEVEL")};

  ClaimedOutput claim = claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  SetupLoader loader(context.game, read_overrides(arguments));
  const Prepared prepared = loader.load(recipe, recipe.level.parent_path());
  claim.reset();  // The takes are read back, to keep them.
  print_warnings(context, loader.take_warnings());
  if (has_window) {
    const Recipe saved = recipe_to_save(prepared, recipe.level.parent_path(), output);
    return play_in_own_window(context, make_header(context.game.info, prepared.setup, saved),
                              output);
  }

  // The window comes before the journal, so that failing to open it leaves no file.
  Window window(fmt::format("surefoot: {}", output.filename().string()),
                fmt::format("To record without one, write the inputs in a script and run: {} "
                            "record run.inputs -o {}",
                            context.program, shell_word(output.string())));
  play_live(window, context,
            {.setup = prepared.setup,
             .recipe = prepared.recipe,
             .folder = recipe.level.parent_path(),
             .output = output});
  return Exit::kOk;
}

Exit run_watch(const Arguments& arguments, Context& context) {
  const std::string replay = arguments.text("REPLAY");
  const std::string remedy =
      fmt::format("To read the run without one: {} trace {}", context.program, shell_word(replay));
  require_drawing(context.game, "watch", ". " + remedy);
  Warnings warnings;
  watch::WatchModel model(context.game, replay, read_overrides(arguments), warnings);
  for (const std::string& ghost : arguments.list("GHOST")) model.add_ghost(ghost);
  print_warnings(context, warnings);

  Window window("surefoot", remedy);
  const Params asked_for = model.editor().params();
  watch::watch_in_window(window, context, model);
  if (model.editor().params() != asked_for) context.out << unsaved_note(model.editor());
  return Exit::kOk;
}

}  // namespace
}  // namespace surefoot::viewer

std::vector<surefoot::Command> surefoot::viewer_commands() {
  const Command play{
      .name = "play",
      .summary = "Play and tune in a window, and record the run",
      .example = "play levels/gap.toml -o tests/mine.replay",
      .options = with_overrides(
          {{"LEVEL", Arity::kOptional, "", "The level; without it, the game's default one"},
           output_option(Arity::kOptional, "OUT.replay",
                         "Where to save the run; by default the first free play-N.replay")}),
      .run = viewer::run_play};
  const Command watch{
      .name = "watch",
      .summary = "Open a replay in a window: seek, compare, retune and take over",
      .example = "watch tests/gap.replay --set jump.speed=380",
      .options = with_overrides({{"REPLAY", Arity::kRequired, "", "The run to watch"},
                                 {"GHOST", Arity::kAny, "", "Other replays to show beside it"}}),
      .run = viewer::run_watch};
  return {play, watch};
}
