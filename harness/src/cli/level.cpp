#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/report/svg.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using Document = nlohmann::ordered_json;

/// A name from a file, safe on one line of a terminal.
std::string one_line(std::string text) {
  const auto control = [](unsigned char letter) { return letter < ' ' || letter == 0x7F; };
  std::replace_if(text.begin(), text.end(), control, ' ');
  return text;
}

void print_layers(const std::vector<LayerRole>& layers, std::ostream& out) {
  using Row = std::array<std::string, 5>;
  const auto count = [](std::size_t number) { return number == 0 ? "-" : std::to_string(number); };
  std::vector<Row> rows{{"layer", "role", "cells", "objects", "rule"}};
  for (const LayerRole& layer : layers) {
    rows.push_back({one_line(layer.layer), layer.role, count(layer.cells), count(layer.objects),
                    one_line(layer.rule)});
  }
  std::array<std::size_t, 4> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const Row& row : rows) {
    out << fmt::format("{:<{}}  {:<{}}  {:>{}}  {:>{}}  {}\n", row[0], widths[0], row[1], widths[1],
                       row[2], widths[2], row[3], widths[3], row[4]);
  }
  out << '\n';
}

void print_text(const LevelDescription& level, std::ostream& out) {
  const auto pair = [](double a, double b) { return format_number(a) + "," + format_number(b); };
  if (!level.layers.empty()) print_layers(level.layers, out);
  out << "shapes  " << std::to_string(level.shapes) << '\n';
  out << "spawn   " << (level.spawn ? pair(level.spawn->x, level.spawn->y) : "none") << '\n';
  if (level.goals.empty()) out << "goal    none\n";
  for (const Rect& goal : level.goals) {
    out << "goal    " << pair(goal.left, goal.top) << ',' << pair(goal.width(), goal.height())
        << '\n';
  }
}

Document numbers(std::initializer_list<double> values) {
  Document list = Document::array();
  for (const double value : values) list.push_back(param_json({}, value));
  return list;
}

Document level_json(const LevelDescription& level, const Warnings& warnings) {
  Document document{{"spawn", level.spawn ? numbers({level.spawn->x, level.spawn->y}) : Document()},
                    {"goals", Document::array()},
                    {"shapes", level.shapes},
                    {"layers", Document::array()},
                    {"warnings", warnings}};
  for (const Rect& goal : level.goals) {
    document["goals"].push_back(numbers({goal.left, goal.top, goal.width(), goal.height()}));
  }
  for (const LayerRole& layer : level.layers) {
    document["layers"].push_back({{"layer", layer.layer},
                                  {"role", layer.role},
                                  {"rule", layer.rule},
                                  {"cells", layer.cells},
                                  {"objects", layer.objects}});
  }
  return document;
}

std::string level_svg(const LevelDescription& level, const std::string& title) {
  std::vector<Vec2> marks;
  if (level.spawn) marks.push_back(*level.spawn);
  SvgPicture picture(bounds_of(level.drawing, marks));
  picture.draw(level.drawing);
  if (level.spawn) picture.mark_spawn(*level.spawn);
  return picture.finish(title);
}

Exit level(const Arguments& arguments, Context& context) {
  if (context.game.describe_level == nullptr) {
    throw Error("level",
                "this game can't describe its levels; give it the hook 'static "
                "LevelDescription describe_level(const LevelRequest&, Warnings&)'");
  }
  const Recipe overrides = read_overrides(arguments);
  const LevelRequest request{arguments.text("LEVEL"), overrides.spawn, overrides.goal};
  const std::string svg = arguments.text("--svg");
  const ClaimedOutput claim = claim_output(arguments, "--svg", FileKind::kOther, context.game.info);
  detail::note_read(level_file(request.path), "level");

  Warnings warnings;
  const LevelDescription description = context.game.describe_level(request, warnings);
  if (arguments.has("--svg")) {
    write_file(svg, level_svg(description, request.path.filename().string()));
  }
  print_warnings(context, warnings);
  if (arguments.has("--json")) {
    print_document(context, level_json(description, warnings));
  } else {
    print_text(description, context.out);
  }
  return Exit::kOk;
}

}  // namespace

Command level_command() {
  return {.name = "level",
          .summary = "Show what was understood of a level, and by which rule",
          .example = "level maps/cave.tmx --svg cave.svg",
          .options = {{"LEVEL", Arity::kRequired, "", "The level's file"},
                      {"--svg", Arity::kOptional, "OUT", "Draw the level into this file"},
                      {"--spawn", Arity::kOptional, "X,Y", "Start with the feet here"},
                      {"--goal", Arity::kOptional, "X,Y,W,H", "Finish in this rectangle"},
                      json_option()},
          .run = level};
}

}  // namespace surefoot
