#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "harness/commands/outputs.hpp"
#include "surefoot/replays/recorder.hpp"

namespace surefoot {
namespace {

Exit recover(const Arguments& arguments, Context& context) {
  const std::string damaged = arguments.text("REPLAY");
  const std::string output = arguments.text("--output");
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kReplay, context.game.info);
  const Recovery recovery = recover_replay(damaged, output);
  if (!recovery.was_whole && recovery.ticks == 0) {
    print_warnings(context,
                   {damaged + ": only the setup and tick 0 are left, and no input: ticks "
                              "are stored in blocks, and the first is damaged or missing"});
  }
  report_written(arguments, context,
                 recovery.was_whole ? "Nothing was missing. Copied" : "Recovered", recovery.ticks,
                 recovery.tick_rate);
  return Exit::kOk;
}

}  // namespace

Command recover_command() {
  return {.name = "recover",
          .summary = "Keep the sound part of a cut-off recording",
          .example = "recover run.replay.part -o run.replay",
          .options = {{"REPLAY", Arity::kRequired, "", "A .replay.part file, or a damaged replay"},
                      output_option(Arity::kRequired, "OUT.replay", "Where to save what is sound"),
                      json_option()},
          .run = recover,
          .plays_project = false};
}

}  // namespace surefoot
