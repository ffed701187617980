// What was understood of a level, as text and JSON.

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/command_reports.hpp"
#include "harness/report/json.hpp"
#include "harness/report/text_table.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

/// A name from a file, safe on one line of a terminal.
std::string one_line(std::string text) {
  const auto control = [](unsigned char letter) { return letter < ' ' || letter == 0x7F; };
  std::replace_if(text.begin(), text.end(), control, ' ');
  return text;
}

std::string layer_table(const std::vector<LayerRole>& layers) {
  const auto count = [](std::size_t number) { return number == 0 ? "-" : std::to_string(number); };
  std::vector<TableRow> rows{{"layer", "role", "cells", "objects", "rule"}};
  for (const LayerRole& layer : layers) {
    rows.push_back({one_line(layer.layer), layer.role, count(layer.cells), count(layer.objects),
                    one_line(layer.rule)});
  }
  return text_table(rows, "<<>><");
}

}  // namespace

std::string level_text(const LevelDescription& level) {
  const auto pair = [](double a, double b) { return format_number(a) + "," + format_number(b); };
  std::vector<TableRow> facts{
      {"shapes", std::to_string(level.shapes)},
      {"spawn", level.spawn ? pair(level.spawn->x, level.spawn->y) : "none"}};
  if (level.goals.empty()) facts.push_back({"goal", "none"});
  for (const Rect& goal : level.goals) {
    facts.push_back({"goal", pair(goal.left, goal.top) + ',' + pair(goal.width(), goal.height())});
  }
  return (level.layers.empty() ? "" : layer_table(level.layers) + '\n') + text_table(facts, "<<");
}

std::string level_json(const LevelDescription& level, const Warnings& warnings) {
  Json json{{"spawn", nullptr},
            {"goals", Json::array()},
            {"shapes", level.shapes},
            {"layers", Json::array()},
            {"warnings", warnings}};
  if (level.spawn) json["spawn"] = {number_json(level.spawn->x), number_json(level.spawn->y)};
  for (const Rect& goal : level.goals) {
    json["goals"].push_back({number_json(goal.left), number_json(goal.top),
                             number_json(goal.width()), number_json(goal.height())});
  }
  for (const LayerRole& layer : level.layers) {
    json["layers"].push_back({{"layer", layer.layer},
                              {"role", layer.role},
                              {"rule", layer.rule},
                              {"cells", layer.cells},
                              {"objects", layer.objects}});
  }
  return json_text(json);
}

}  // namespace surefoot
