#include "viewer/play/play.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "surefoot/harness/setups.hpp"
#include "viewer/free_name.hpp"
#include "viewer/play/live.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

Exit play(const Arguments& arguments, Context& context) {
  const GameInfo& info = context.game.info;
  if (!context.game.draws) {
    throw Error(fmt::format(
        "play needs the Draws hook, which the game '{}' lacks; give it `draw_level(Drawing&) "
        "const` and `draw(Drawing&) const`, or record a script with `{} record`",
        info.name, context.program));
  }
  const fs::path output = arguments.has("--output") ? fs::path(arguments.text("--output"))
                                                    : free_name("play", ".replay");
  const Recipe recipe{.level = arguments.text("LEVEL")};

  ClaimedOutput claim = claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  SetupLoader loader(context.game, read_overrides(arguments));
  const Prepared prepared = loader.load(recipe, recipe.level.parent_path());
  claim.reset();  // The takes are read back, to keep them.
  print_warnings(context, loader.take_warnings());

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

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "Play and tune in a window, and record the run",
      .example = "play levels/gap.toml -o tests/mine.replay",
      .options = with_overrides({
          {"LEVEL", Arity::kOptional, "", "The level; without it, the game's default one"},
          output_option(Arity::kOptional, "OUT.replay",
                        "Where to save the run; by default the first free play-N.replay"),
      }),
      .run = play,
  };
}

}  // namespace surefoot::viewer
