#include "surefoot/harness/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/text_table.hpp"
#include "harness/run/setup/file_stamps.hpp"
#include "harness/run/setup/tuning_edit.hpp"
#include "harness/run/setup/tuning_file.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

using Json = nlohmann::ordered_json;

/// The values of `--want`, which hold a `=`, or of `--vary`, with those that followed the first.
std::vector<std::string> words_of(const Arguments& arguments, std::string_view option) {
  std::vector<std::string> words = arguments.list(option);
  for (const std::string& word : arguments.list("MORE")) {
    if ((word.find('=') != std::string::npos) == (option == "--want")) words.push_back(word);
  }
  return words;
}

const MetricInfo& metric_named(const std::string& name) {
  std::vector<std::string> names;
  for (const MetricInfo& info : kMetrics) {
    if (equal_ignoring_case(info.name, name)) return info;
    names.emplace_back(info.name);
  }
  throw Error("--want", fmt::format("unknown metric '{}'; {}", name, suggest(name, names)));
}

std::vector<Want> read_wants(const Arguments& arguments, const Feel& start) {
  std::vector<Want> wants;
  for (const std::string& word : words_of(arguments, "--want")) {
    const Setting setting = parse_setting(word, "--want");
    const MetricInfo& info = metric_named(setting.key);
    const double value = parse_number(setting.value, "--want");
    const auto require = [&](bool holds, std::string_view otherwise) {
      if (!holds) throw Error("--want", fmt::format("{} {}", info.name, otherwise));
    };
    require(value >= 0, "can't be negative; heights count upwards");
    require(!info.counts_ticks() || value == std::trunc(value),
            "counts ticks; give a whole number");
    require(std::ranges::count(wants, info.metric, &Want::metric) == 0, "is given twice; keep one");
    require(start.side_view || info.of_running(),
            "needs a jump, and this tuning is top-down; start from another with --tuning");
    wants.push_back({info.metric, value});
  }
  return wants;
}

const ParamInfo& key_named(const GameInfo& game, const std::string& key) {
  if (const ParamInfo* param = find_param(game, key)) return *param;
  if (key.find('=') != std::string::npos) {
    throw Error("--vary",
                fmt::format("'{}' isn't a key; give it alone, and a start with --set", key));
  }
  std::vector<std::string> keys;
  keys.reserve(game.params.size());
  for (const ParamInfo& param : game.params) keys.emplace_back(param.key);
  throw Error("--vary", fmt::format("unknown tuning key '{}'; {}", key, suggest(key, keys)));
}

std::vector<const ParamInfo*> read_keys(const Arguments& arguments, const GameInfo& game,
                                        const Params& start) {
  std::vector<const ParamInfo*> keys;
  for (const std::string& word : words_of(arguments, "--vary")) {
    const ParamInfo& param = key_named(game, word);
    const auto require = [&](bool holds, const std::string& otherwise) {
      if (!holds) throw Error("--vary", fmt::format("{} {}", param.key, otherwise));
    };
    require(param.kind == ParamKind::kNumber || param.kind == ParamKind::kInteger,
            "isn't a number; choose it with --set");
    require(start.contains(param.key),
            fmt::format("applies only when {}; start from another tuning", param.only_when));
    for (const ParamInfo* other : keys) {
      require(other->derives != param.key && param.derives != other->key,
              fmt::format("and {} are a value and its design goal; vary only one", other->key));
    }
    if (std::ranges::count(keys, &param) == 0) keys.push_back(&param);
  }
  return keys;
}

/// The tuning that the search began with.
struct Start {
  Params params;
  Feel feel;
};

std::string describe(const FitRequest& request, const Start& start, const Fit& fit) {
  std::vector<TableRow> metrics{{"", "", "was", "wanted", "measured", ""}};
  for (const Want& want : request.wants) {
    const MetricInfo& info = info_of(want.metric);
    const std::optional<double> measured = fit.feel[want.metric];
    const std::string miss =
        measured ? fmt::format("off by {}", format_metric_change(want.value, measured))
                 : "can't be measured";
    metrics.push_back({std::string(info.name), std::string(info.unit),
                       format_metric(start.feel[want.metric]), format_number(want.value),
                       format_metric(measured), is_met(want, fit.feel) ? "" : miss});
  }
  std::vector<TableRow> keys{{"", "", "was", fit.reached ? "now" : "nearest"}};
  for (std::size_t i = 0; i < request.keys.size(); ++i) {
    const ParamInfo& param = *request.keys[i];
    keys.push_back({std::string(param.key), std::string(param.unit),
                    format_param(param, param_value(param, start.params)), fit.settings[i].value});
  }
  return fmt::format("{}\n{}\n", text_table(metrics, "<<>>><"), text_table(keys, "<<>>"));
}

Json fit_json(const FitRequest& request, const Fit& fit, const std::string& output) {
  Json json{{"reached", fit.reached}, {"output", fit.reached ? Json(output) : Json()}};
  for (const Want& want : request.wants) {
    json["metrics"].push_back({{"name", info_of(want.metric).name},
                               {"wanted", number_json(want.value)},
                               {"measured", number_json(fit.feel[want.metric])},
                               {"reached", is_met(want, fit.feel)}});
  }
  for (const Setting& setting : fit.settings) {
    json["values"][setting.key] = number_json(parse_number(setting.value, setting.place));
  }
  return json;
}

/// Its own copy of the request holds the bar, which is wiped before anything is printed.
Fit search(Context& context, const FitRequest& asked) {
  FitRequest request = asked;
  request.progress = progress_bar(context, "Fitting");
  return fit_feel(context.game, request);
}

Exit fit(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  const std::string output = arguments.text("--output");
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kTuning, context.game.info);
  const Recipe overrides = read_overrides(arguments);
  const Prepared prepared = SetupLoader(game, overrides).load_tuning({}, ".");
  const Setup& setup = prepared.setup;
  const Start start{setup.params, measure_feel(game, setup.params, {.seed = setup.seed})};

  const std::string source = names_tuning_file(prepared.tuning_name) ? prepared.tuning_name : "";
  const FileStamps as_read({source, output});
  const BaseTuning base = source.empty() ? BaseTuning{find_preset(game.info, prepared.tuning_name)}
                                         : read_tuning_file(source, game.info);
  const FitRequest request{.preset = base.preset,
                           .layers = {base.settings, overrides.settings},
                           .wants = read_wants(arguments, start.feel),
                           .keys = read_keys(arguments, game.info, start.params),
                           .seed = setup.seed};
  const Fit found = search(context, request);
  if (found.reached) {
    TuningEdit edit{.preset = base.preset, .settings = overrides.settings};
    edit.settings.insert(edit.settings.end(), found.settings.begin(), found.settings.end());
    as_read.check_unchanged();
    save_tuning_as(output, source, game.info, edit);
    if (output == "/dev/stdout") return Exit::kOk;
  }

  if (arguments.has("--json")) {
    print_document(context, fit_json(request, found, output));
  } else {
    context.out << describe(request, start, found)
                << (found.reached ? fmt::format("Saved the tuning to {}\n", output)
                                  : "Not reached, so nothing was written. Vary more keys, or "
                                    "want less.\n");
  }
  return found.reached ? Exit::kOk : Exit::kNo;
}

}  // namespace

Command fit_command() {
  return {
      .name = "fit",
      .summary = "Find parameter values that give the wanted feel",
      .example =
          "fit --want jump_height=64 air_ticks=36 --vary jump.speed gravity.acceleration "
          "-o hero.toml",
      .options = with_overrides({
          {"--want", Arity::kOneOrMore, "METRIC=VALUE", "What `feel` should measure; repeatable"},
          {"--vary", Arity::kOneOrMore, "KEY", "A tuning key that may change; repeatable"},
          {"MORE", Arity::kAny, "", "More of either, without the option's name"},
          output_option(Arity::kRequired, "OUT.toml", "Where to save the tuning"),
          json_option(),
      }),
      .run = fit};
}

}  // namespace surefoot
