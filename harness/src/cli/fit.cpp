#include "surefoot/harness/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <sstream>

#include "cli/commands.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/run/setup/file_stamps.hpp"
#include "harness/run/setup/tuning_edit.hpp"
#include "harness/run/setup/tuning_file.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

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

/// The line of "file:line", or nothing if there is none.
std::string line_at(std::string_view place) {
  const std::size_t colon = place.rfind(':');
  std::string line;
  try {
    std::istringstream lines(read_text_file(place.substr(0, colon)));
    for (auto left = parse_count(place.substr(colon + 1), ""); left > 0; --left) {
      if (!std::getline(lines, line)) return "";
    }
  } catch (const Error&) {
    return "";
  }
  return std::string(trim(line));
}

/// Where the line doesn't end in a plain number, the edit is told by the key.
LineEdit edit_of(const ParamInfo& param, double was, std::string value) {
  const std::string line = line_at(param.place);
  const std::string_view code = trim(std::string_view{line}.substr(0, line.find('#')));
  const std::string_view number = trim(code.substr(code.rfind('=') + 1));
  if (number.empty() || number.find_first_not_of("+-.0123456789e_") != std::string_view::npos) {
    return {std::string(param.place), fmt::format("{} = {}", param.key, format_param(param, was)),
            fmt::format("{} = {}", param.key, value)};
  }
  if (number.find('.') != std::string_view::npos &&
      value.find_first_of(".e") == std::string::npos) {
    value += ".0";
  }
  std::string after = line;
  after.replace(number.data() - line.data(), number.size(), value);
  return {std::string(param.place), line, after};
}

std::vector<LineEdit> lines_to_change(const FitRequest& request, const Fit& found) {
  std::vector<LineEdit> edits;
  for (std::size_t i = 0; found.reached && i < request.keys.size(); ++i) {
    const ParamInfo& param = *request.keys[i];
    const std::string& value = found.settings[i].value;
    if (param.place.empty() || value == format_param(param, param.initial)) continue;
    edits.push_back(edit_of(param, param.initial, value));
  }
  return edits;
}

Exit fit(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  const std::string output = arguments.text("--output");
  const auto has_place = [](const ParamInfo& param) { return !param.place.empty(); };
  if (output.empty() && std::ranges::none_of(game.info.params, has_place)) {
    throw Error("fit", "-o OUT.toml is missing; name a file for the tuning");
  }
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kTuning, context.game.info);
  const Recipe overrides = read_overrides(arguments);
  const Prepared prepared = SetupLoader(game, overrides).load_tuning({}, ".");
  const Setup& setup = prepared.setup;
  const Feel start = measure_feel(game, setup.params, {.seed = setup.seed});

  const std::string source = names_tuning_file(prepared.tuning_name) ? prepared.tuning_name : "";
  const FileStamps as_read({source, output});
  const BaseTuning base = source.empty() ? BaseTuning{find_preset(game.info, prepared.tuning_name)}
                                         : read_tuning_file(source, game.info);
  FitRequest request{.preset = base.preset,
                     .layers = {base.settings, overrides.settings},
                     .wants = read_wants(arguments, start),
                     .keys = read_keys(arguments, game.info, setup.params),
                     .seed = setup.seed,
                     .progress = progress_bar(context, "Fitting")};
  const Fit found = fit_feel(game, request);
  request.progress = {};  // Wipes the bar.
  if (found.reached && !output.empty()) {
    TuningEdit edit{.preset = base.preset, .settings = overrides.settings};
    edit.settings.insert(edit.settings.end(), found.settings.begin(), found.settings.end());
    as_read.check_unchanged();
    save_tuning_as(output, source, game.info, edit);
    if (output == "/dev/stdout") return Exit::kOk;
  }

  const std::vector<LineEdit> edits = lines_to_change(request, found);
  context.out << (arguments.has("--json")
                      ? fit_json(request, found, output, edits)
                      : fit_text(request, setup.params, start, found, output, edits));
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
          output_option(Arity::kOptional, "OUT.toml",
                        "Where to save the tuning; a Godot game needs none"),
          json_option(),
      }),
      .run = fit};
}

}  // namespace surefoot
