#include "surefoot/replays/script.hpp"

#include <fmt/core.h>

#include <functional>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/script_output.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

void write_input_lines(ReplayReader& reader, const std::function<void(const std::string&)>& write) {
  const Controls& controls = reader.header().controls;
  std::vector<Hold> holds;
  while (const std::optional<Batch> batch = reader.next()) {
    append_holds(holds, batch->inputs);
    // The last hold may go on in the next batch.
    write(format_holds(std::span(holds).first(holds.size() - 1), controls));
    holds.erase(holds.begin(), holds.end() - 1);
  }
  write(format_holds(holds, controls));
}

/// What the script's header should say. It names today's files, so this warns if they no longer
/// give the replay's setup.
Recipe recipe_for_script(const ReplayHeader& header, const fs::path& replay, const fs::path& output,
                         Context& context) {
  Prepared today;
  today.recipe = recipe_of(header);
  today.tuning_name = header.recipe.tuning;
  std::string doubt;
  try {
    check_replay_fits(context.game.info, header, replay.string());
    today = SetupLoader(context.game).load(today.recipe, replay.parent_path());
    if (today.setup != header.setup) doubt = "its level or tuning has changed since";
    today.recipe.settings =
        without_rival_goals(context.game.info, today.recipe.settings, today.setup.params);
  } catch (const Error& error) {
    doubt = error.what();
  }
  detail::check_unread(output);
  if (!doubt.empty()) {
    print_warnings(context, {fmt::format("{} may not give the run in {}: {}", output.string(),
                                         replay.string(), doubt)});
  }
  return recipe_to_save(today, replay.parent_path(), output);
}

Exit script(const Arguments& arguments, Context& context) {
  const fs::path replay = arguments.text("REPLAY");
  const fs::path output = arguments.text("--output");
  const Warnings dropped = dropped_expectations(output);
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kScript, context.game.info);
  ReplayReader reader(replay);
  note_sources(reader.header().recipe, replay);
  if (!arguments.has("--output")) {
    write_input_lines(reader, [&](const std::string& lines) { context.out << lines; });
    return Exit::kOk;
  }
  const Recipe recipe = recipe_for_script(reader.header(), replay, output, context);
  AtomicFile file(output);
  file.write(format_script_header(recipe, output));
  write_input_lines(reader, [&](const std::string& lines) { file.write(lines); });
  file.commit();
  print_warnings(context, dropped);
  return Exit::kOk;
}

}  // namespace

Command script_command() {
  return {.name = "script",
          .summary = "Print a replay's inputs as a script",
          .example = "script run.replay -o run.inputs",
          .options = {{"REPLAY", Arity::kRequired, "", "A .replay file"},
                      output_option(Arity::kOptional, "OUT.inputs",
                                    "Save it, with header lines that name the setup")},
          .run = script};
}

}  // namespace surefoot
