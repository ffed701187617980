#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// Few enough for their rows to stay in the processor's cache.
constexpr std::size_t kBatchTicks = 256;

void record_holds(const GameType& game, const ReplayHeader& header, std::span<const Hold> holds,
                  const fs::path& output) {
  const std::unique_ptr<Instance> instance = game.start(header.setup);
  const std::size_t width = instance->fields().size();
  std::vector<double> rows(width);
  instance->observe(rows);
  ReplayWriter writer(output, header, instance->fields(), rows);

  std::vector<Input> inputs;
  const auto run_batch = [&] {
    rows.resize(inputs.size() * width);
    instance->run(inputs, rows);
    writer.append(inputs, rows);
    inputs.clear();
  };
  for (const Hold& hold : holds) {
    for (std::uint64_t tick = 0; tick < hold.ticks; ++tick) {
      inputs.push_back(hold.input);
      if (inputs.size() == kBatchTicks) run_batch();
    }
  }
  run_batch();
  writer.finish();
}

Exit record(const Arguments& arguments, Context& context) {
  const fs::path path = arguments.text("SCRIPT");
  const fs::path output = arguments.text("--output");
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  Recipe overrides = read_overrides(arguments);
  overrides.level = arguments.text("--level");

  const Script script = read_script(path, context.game.info);
  SetupLoader loader(context.game, overrides);
  const Prepared prepared = loader.load(script.recipe, path.parent_path());
  print_warnings(context, loader.take_warnings());

  const ReplayHeader header = make_header(context.game.info, prepared.setup,
                                          recipe_to_save(prepared, path.parent_path(), output));
  const std::uint64_t ticks = check_script_length(script, path, header.tick_rate);
  record_holds(context.game, header, script.holds, output);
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
