#include <nlohmann/json.hpp>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/report/feel_report.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

using Json = nlohmann::ordered_json;

Json tuning_json(const TuningFeel& tuning) {
  Json json{{"name", tuning.name}, {"tick_rate", tuning.feel.tick_rate}};
  for (const MetricInfo& info : kMetrics) json[info.name] = number_json(tuning.feel[info.metric]);
  json["tick_rates"] = Json::array();
  for (const Feel& feel : tuning.at_rates) {
    Json row{{"tick_rate", feel.tick_rate}};
    for (const Metric metric : kRateMetrics) row[info_of(metric).name] = number_json(feel[metric]);
    json["tick_rates"].push_back(std::move(row));
  }
  Json& changes = json["tick_rate_change_percent"];
  if (tuning.at_rates.empty()) return json;
  for (const Metric metric : kRateMetrics) {
    changes[info_of(metric).name] = number_json(change_with_tick_rate(tuning, metric));
  }
  return json;
}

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
  if (arguments.has("--json")) {
    Json list = Json::array();
    for (const TuningFeel& tuning : tunings) list.push_back(tuning_json(tuning));
    print_document(context, {{"tunings", list}});
  } else {
    context.out << feel_text(tunings);
  }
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
