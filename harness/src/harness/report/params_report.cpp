// A game's parameters, as text, Markdown and JSON.

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/command_reports.hpp"
#include "harness/report/json.hpp"
#include "harness/report/text_table.hpp"

namespace surefoot {
namespace {

/// The parameter's own words, and how it depends on others.
std::string meaning_of(const ParamInfo& param) {
  std::string meaning(param.doc);
  const auto add = [&](const std::string& sentence) {
    meaning += meaning.empty() ? sentence : " " + sentence;
  };
  if (!param.derives.empty()) add(fmt::format("Unless it is 0, it derives {}.", param.derives));
  if (!param.only_when.empty()) add(fmt::format("Only when {}.", param.only_when));
  if (!param.place.empty()) add(fmt::format("Set in {}.", param.place));
  return meaning;
}

/// A dash for a key that doesn't apply to the tuning.
std::string value_of(const ParamInfo& param, const Params& values) {
  const auto found = values.find(param.key);
  return found == values.end() ? "-" : format_param(param, found->second);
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

Json describe_json(const ParamInfo& param, const Params& values) {
  const auto found = values.find(param.key);
  Json row{{"key", param.key},
           {"value", found == values.end() ? Json() : param_json(param, found->second)},
           {"unit", param.unit},
           {"range", format_range(param)},
           {"meaning", param.doc}};
  if (param.min != ParamInfo{}.min) row["min"] = number_json(param.min);
  if (param.max != ParamInfo{}.max) row["max"] = number_json(param.max);
  for (const std::string_view choice : param.choices) row["choices"].push_back(choice);
  if (!param.derives.empty()) row["derives"] = param.derives;
  if (!param.only_when.empty()) row["only_when"] = param.only_when;
  if (!param.place.empty()) row["place"] = param.place;
  return row;
}

}  // namespace

std::string params_text(const GameInfo& game, const Prepared& tuning) {
  std::vector<TableRow> rows{{"key", "value", "unit", "range", "meaning"}};
  for (const ParamInfo& param : game.params) {
    rows.push_back({std::string(param.key), value_of(param, tuning.setup.params),
                    std::string(param.unit), format_range(param), meaning_of(param)});
  }
  return (tuning.tuning_name.empty() ? "" : "Tuning: " + tuning.tuning_name + "\n\n") +
         text_table(rows, "<<<<<");
}

std::string params_markdown(const GameInfo& game, const Params& values) {
  std::vector<std::string_view> groups;
  for (const ParamInfo& param : game.params) {
    if (std::ranges::count(groups, group_of(param)) == 0) groups.push_back(group_of(param));
  }
  std::string text;
  for (const std::string_view group : groups) {
    text +=
        fmt::format("{}### {}\n\n| Key | Value | Unit | Range | Meaning |\n|---|---|---|---|---|\n",
                    text.empty() ? "" : "\n", markdown_cell(group));
    for (const ParamInfo& param : game.params) {
      if (group_of(param) != group) continue;
      text += fmt::format("| `{}` | {} | {} | {} | {} |\n", param.key,
                          markdown_cell(value_of(param, values)), markdown_cell(param.unit),
                          markdown_cell(format_range(param)), markdown_cell(meaning_of(param)));
    }
  }
  return text;
}

std::string params_json(const GameInfo& game, const Prepared& tuning) {
  Json document{
      {"tuning", tuning.tuning_name}, {"presets", Json::array()}, {"params", Json::array()}};
  for (const Preset& preset : game.presets) document["presets"].push_back(preset.name);
  for (const ParamInfo& param : game.params) {
    document["params"].push_back(describe_json(param, tuning.setup.params));
  }
  return json_text(document);
}

}  // namespace surefoot
