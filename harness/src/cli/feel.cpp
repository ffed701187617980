#include <ostream>

#include "cli/commands.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/report/command_reports.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

TuningFeel measure_tuning(const GameType& game, const Prepared& prepared) {
  const Setup& setup = prepared.setup;
  TuningFeel tuning{.name = prepared.tuning_name.empty() ? "default" : prepared.tuning_name,
                    .feel = measure_feel(game, setup.params, {.seed = setup.seed})};
  if (!tuning.feel.side_view)
    tuning.at_rates = measure_at_tick_rates(game, setup.params, setup.seed);
  return tuning;
}

Exit feel(const Arguments& arguments, Context& context) {
  const std::string svg = arguments.text("--svg");
  const ClaimedOutput claim = claim_output(arguments, "--svg", FileKind::kOther, context.game.info);
  std::vector<std::string> names = arguments.list("--tuning");
  if (names.empty()) names.emplace_back();
  Recipe overrides = read_overrides(arguments);
  std::vector<TuningFeel> tunings;
  for (const std::string& name : names) {
    overrides.tuning = name;
    const Prepared prepared = SetupLoader(context.game, overrides).load_tuning({}, ".");
    tunings.push_back(measure_tuning(context.game, prepared));
  }

  if (!svg.empty()) write_file(svg, feel_svg(tunings));
  if (svg == "/dev/stdout") return Exit::kOk;
  context.out << (arguments.has("--json") ? feel_json(tunings) : feel_text(tunings));
  return Exit::kOk;
}

}  // namespace

Command feel_command() {
  return {.name = "feel",
          .summary = "Measure each tuning by playing it, side by side",
          .example = "feel --tuning momentum --tuning hero.toml --svg feel.svg",
          .options = with_overrides({
              {"--tuning", Arity::kAny, "PRESET|FILE",
               "A tuning to measure; repeatable. By default the project's"},
              {"--svg", Arity::kOptional, "OUT", "Plot jump arcs and speed curves into this file"},
              json_option(),
          }),
          .run = feel};
}

}  // namespace surefoot
