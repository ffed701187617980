#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/run/playback.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Exit record(const Arguments& arguments, Context& context) {
  const fs::path path = arguments.text("SCRIPT");
  const fs::path output = arguments.text("--output");
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  Recipe overrides = read_overrides(arguments);
  overrides.level = arguments.text("--level");

  const Script script = read_script(path, context.game.info);
  SetupLoader loader(context.game, overrides);
  Prepared prepared = loader.load(script.recipe, path.parent_path());
  print_warnings(context, loader.take_warnings());

  const ReplayHeader header = make_header(context.game.info, std::move(prepared.setup),
                                          recipe_to_save(prepared, path.parent_path(), output));
  const std::uint64_t ticks = check_script_length(script, path, header.tick_rate);
  Playback playback(context.game, header, &script, nullptr, "");
  ReplayWriter writer(output, header, playback.fields(), playback.played().rows);
  while (playback.advance()) writer.append(playback.played().inputs, playback.played().rows);
  writer.finish();
  report_written(arguments, context, "Recorded", ticks, header.tick_rate);
  return Exit::kOk;
}

}  // namespace

Command record_command() {
  return {.name = "record",
          .summary = "Record a script, with no window",
          .example = "record jump.inputs --level gap.toml -o jump.replay",
          .options = with_overrides({
              {"SCRIPT", Arity::kRequired, "", "An .inputs file"},
              output_option(Arity::kRequired, "OUT.replay", "Where to save the run"),
              {"--level", Arity::kOptional, "LEVEL", "Play this level instead of the script's"},
              json_option(),
          }),
          .run = record};
}

}  // namespace surefoot
