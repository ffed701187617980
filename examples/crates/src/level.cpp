#include "level.hpp"

#include <sstream>
#include <string_view>
#include <surefoot/core/error.hpp>
#include <surefoot/core/files.hpp>
#include <surefoot/core/text.hpp>

namespace crates {
namespace {

using surefoot::format_number;
using surefoot::Rect;

Rect parse_box(std::string_view text, const std::string& place) {
  const Rect box = surefoot::parse_rect(text, place);
  // Box2D aborts on a shape with next to no area.
  if (box.width() < 1 || box.height() < 1) {
    throw surefoot::Error(place, "this box is too small; make it at least 1 px each way");
  }
  return box;
}

void parse_line(Level& level, std::string_view line, const std::string& place) {
  const std::string word(line.substr(0, line.find_first_of(" \t")));
  const std::string_view numbers = surefoot::trim(line.substr(word.size()));
  if (word == "spawn") {
    level.spawn = surefoot::parse_point(numbers, place);
  } else if (word == "solid") {
    level.solids.push_back(parse_box(numbers, place));
  } else if (word == "crate") {
    level.crates.push_back(parse_box(numbers, place));
  } else if (word == "pit") {
    level.pits.push_back(parse_box(numbers, place));
  } else if (word == "goal") {
    level.goals.push_back(surefoot::parse_rect(numbers, place));
  } else {
    const std::vector<std::string> known{"spawn", "solid", "crate", "pit", "goal"};
    throw surefoot::Error(place, "unknown word '" + word + "'; " + surefoot::suggest(word, known));
  }
}

std::string format_pair(double a, double b) { return format_number(a) + "," + format_number(b); }

std::string format_boxes(const std::string& word, const std::vector<Rect>& boxes) {
  std::string text;
  for (const Rect& box : boxes) {
    text += word + " " + format_pair(box.left, box.top) + "," +
            format_pair(box.width(), box.height()) + "\n";
  }
  return text;
}

}  // namespace

Level parse_level(const std::string& text, const std::string& file) {
  Level level;
  std::istringstream lines(text);
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line = line.substr(0, line.find('#'));
    const std::string_view content = surefoot::trim(line);
    if (!content.empty()) parse_line(level, content, surefoot::place_in(file, number));
  }
  return level;
}

std::string format_level(const Level& level) {
  const std::string spawn =
      level.spawn ? "spawn " + format_pair(level.spawn->x, level.spawn->y) + "\n" : "";
  return spawn + format_boxes("solid", level.solids) + format_boxes("crate", level.crates) +
         format_boxes("pit", level.pits) + format_boxes("goal", level.goals);
}

}  // namespace crates
