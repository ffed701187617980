#include "harness/search/shrink/shrink.hpp"

#include <fmt/core.h>

#include <array>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/open_run.hpp"
#include "cli/script_output.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/json.hpp"
#include "harness/run/compare/predicate.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Expectation read_keep(const Arguments& arguments) {
  const std::string text(trim(arguments.text("--keep")));
  // The text becomes a line of the script.
  if (text.find_first_of("\r\n#") != std::string::npos) {
    throw Error("--keep", "must be one condition, on one line and with no comment");
  }
  return {.when = When::kEventually,
          .condition = parse_condition(text, "--keep"),
          .text = text,
          .place = "--keep"};
}

Exit run_shrink(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  const fs::path path = arguments.text("REPLAY");
  const fs::path output = arguments.text("--output");
  std::array keep{read_keep(arguments)};
  const Warnings dropped = dropped_expectations(output);
  const ClaimedOutput claim = claim_output(arguments, "--output", FileKind::kScript, game.info);
  auto [loaded, today, script] = open_run(arguments, context, false);
  set_scope(keep, game.info.roles, today.setup.params);

  const std::optional<Shrunk> shrunk =
      shrink(game, today.setup, loaded.inputs, keep.front(),
             {read_budget(arguments, game), read_max_memory(arguments),
              progress_bar(context, "Shrinking")});
  if (!shrunk) {
    const bool has_changed = loaded.before && *loaded.before != today.setup;
    throw Error(
        path,
        fmt::format(
            "'{}' never holds in its {}{}; `trace` shows what the fields were", keep.front().text,
            counted(loaded.inputs.size(), "tick"),
            has_changed ? " on today's level and tuning, which aren't the recorded ones" : ""));
  }

  std::vector<Hold> holds;
  append_holds(holds, shrunk->inputs);
  today.recipe.settings = without_rival_goals(game.info, today.recipe.settings, today.setup.params);
  write_file(output,
             format_script_header(recipe_to_save(today, path.parent_path(), output), output) +
                 format_holds(holds, controls_of(game.info)) +
                 fmt::format("expect eventually {}\n", keep.front().text));
  print_warnings(context, dropped);
  if (!shrunk->is_complete) {
    print_warnings(context,
                   {output.string() +
                    ": the budget ran out; shrinking this script again may shorten it further"});
  }
  if (output == "/dev/stdout") return Exit::kOk;
  const int rate = tick_rate(game.info, today.setup.params);
  context.out << (arguments.has("--json")
                      ? json_text({{"output", output.string()},
                                   {"ticks_before", loaded.inputs.size()},
                                   {"first_tick", shrunk->first_tick},
                                   {"ticks", shrunk->inputs.size()},
                                   {"lines", holds.size()},
                                   {"complete", shrunk->is_complete}})
                      : fmt::format(
                            "Wrote {}: {} in {}, from {} in which it first held at tick {}\n",
                            output.string(), describe_length(shrunk->inputs.size(), rate),
                            counted(holds.size(), "line"),
                            describe_length(loaded.inputs.size(), rate), shrunk->first_tick));
  return Exit::kOk;
}

}  // namespace

Command shrink_command() {
  return {.name = "shrink",
          .summary = "Turn a long recording into a short script that shows the same event",
          .example = "shrink session.replay --keep 'health < 2' -o hurt.inputs",
          .options = with_overrides(
              {{"REPLAY", Arity::kRequired, "", "A replay, or a script"},
               {"--keep", Arity::kRequired, "CONDITION", "What must still come true"},
               output_option(Arity::kRequired, "OUT.inputs", "Where to save the script"),
               budget_option(),
               max_memory_option(),
               json_option()}),
          .run = run_shrink};
}

}  // namespace surefoot
