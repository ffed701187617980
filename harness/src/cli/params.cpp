#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

using Document = nlohmann::ordered_json;

/// The parameter's own words, and how it depends on others.
std::string meaning_of(const ParamInfo& param) {
  std::string meaning(param.doc);
  const auto add = [&](const std::string& sentence) {
    meaning += meaning.empty() ? sentence : " " + sentence;
  };
  if (!param.derives.empty()) add(fmt::format("Unless it is 0, it derives {}.", param.derives));
  if (!param.only_when.empty()) add(fmt::format("Only when {}.", param.only_when));
  return meaning;
}

/// A dash for a key that doesn't apply to the tuning.
std::string value_of(const ParamInfo& param, const Params& values) {
  const auto found = values.find(param.key);
  return found == values.end() ? "-" : format_param(param, found->second);
}

void print_text(const GameInfo& game, const Prepared& tuning, std::ostream& out) {
  using Row = std::array<std::string, 5>;
  std::vector<Row> rows{{"key", "value", "unit", "range", "meaning"}};
  for (const ParamInfo& param : game.params) {
    rows.push_back({std::string(param.key), value_of(param, tuning.setup.params),
                    std::string(param.unit), format_range(param), meaning_of(param)});
  }
  std::array<std::size_t, 4> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  if (!tuning.tuning_name.empty()) out << "Tuning: " << tuning.tuning_name << "\n\n";
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i)
      line += fmt::format("{:<{}}  ", row[i], widths[i]);
    line += row.back();
    out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

/// Text that stays text in a table's cell. An underscore inside a word is no emphasis.
std::string markdown_cell(std::string_view text) {
  constexpr std::string_view kMarks = "\\`*[]<>&|~";
  std::string cell;
  for (const char letter : text) {
    const bool opens_emphasis = letter == '_' && (cell.empty() || cell.back() == ' ');
    if (opens_emphasis || kMarks.find(letter) != std::string_view::npos) cell += '\\';
    cell += letter == '\n' ? ' ' : letter;
  }
  return cell;
}

std::string_view group_of(const ParamInfo& param) {
  const std::size_t dot = param.key.find('.');
  return dot == std::string_view::npos ? "Top level" : param.key.substr(0, dot);
}

/// A table for each group of keys, in the game's order.
void print_markdown(const GameInfo& game, const Params& values, std::ostream& out) {
  std::vector<std::string_view> groups;
  for (const ParamInfo& param : game.params) {
    if (std::count(groups.begin(), groups.end(), group_of(param)) == 0) {
      groups.push_back(group_of(param));
    }
  }
  for (const std::string_view group : groups) {
    out << (group == groups.front() ? "" : "\n") << "### " << markdown_cell(group)
        << "\n\n| Key | Value | Unit | Range | Meaning |\n|---|---|---|---|---|\n";
    for (const ParamInfo& param : game.params) {
      if (group_of(param) != group) continue;
      out << fmt::format("| `{}` | {} | {} | {} | {} |\n", param.key,
                         markdown_cell(value_of(param, values)), markdown_cell(param.unit),
                         markdown_cell(format_range(param)), markdown_cell(meaning_of(param)));
    }
  }
}

Document describe_json(const ParamInfo& param, const Params& values) {
  const auto found = values.find(param.key);
  Document row{{"key", param.key},
               {"value", found == values.end() ? Document() : param_json(param, found->second)},
               {"unit", param.unit},
               {"range", format_range(param)},
               {"meaning", param.doc}};
  if (param.min != ParamInfo{}.min) row["min"] = param_json({}, param.min);
  if (param.max != ParamInfo{}.max) row["max"] = param_json({}, param.max);
  for (const std::string_view choice : param.choices) row["choices"].push_back(choice);
  if (!param.derives.empty()) row["derives"] = param.derives;
  if (!param.only_when.empty()) row["only_when"] = param.only_when;
  return row;
}

Document tuning_json(const GameInfo& game, const Prepared& tuning) {
  Document document{{"tuning", tuning.tuning_name},
                    {"presets", Document::array()},
                    {"params", Document::array()}};
  for (const Preset& preset : game.presets) document["presets"].push_back(preset.name);
  for (const ParamInfo& param : game.params) {
    document["params"].push_back(describe_json(param, tuning.setup.params));
  }
  return document;
}

Exit params(const Arguments& arguments, Context& context) {
  if (arguments.has("--json") && arguments.has("--markdown")) {
    throw Error("params", "--json and --markdown both print to stdout; give one of them");
  }
  const GameInfo& game = context.game.info;
  const Prepared tuning = SetupLoader(context.game, read_overrides(arguments)).load_tuning({}, ".");
  if (arguments.has("--json")) {
    print_document(context, tuning_json(game, tuning));
  } else if (arguments.has("--markdown")) {
    print_markdown(game, tuning.setup.params, context.out);
  } else {
    print_text(game, tuning, context.out);
  }
  return Exit::kOk;
}

}  // namespace

Command params_command() {
  return {.name = "params",
          .summary = "List every tuning key: value, unit, range and meaning",
          .example = "params --json",
          .options = with_overrides(
              {json_option(), {"--markdown", Arity::kFlag, "", "Print reference tables"}}),
          .run = params};
}

}  // namespace surefoot
