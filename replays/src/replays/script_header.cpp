// Writes the header lines that script.cpp reads.

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "replays/paths.hpp"
#include "replays/words.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

// In quotes if, bare, some of it would be taken for a comment or for punctuation. Curly
// quotes start with the byte E2.
std::string format_path(const std::string& path) {
  const bool is_plain =
      replays::without_comment(path) == path && path.find_first_of("=:\"'\xE2") != 0;
  return is_plain ? path : '"' + path + '"';
}

// A size that leads from one edge exactly to the other. Their difference can miss by a rounding.
std::string format_size(double from, double to) {
  const double size = to - from;
  if (from + size == to) return format_number(size);
  return format_number(std::nextafter(size, from + size < to ? HUGE_VAL : 0));
}

}  // namespace

std::string format_script_header(const Recipe& recipe, const std::filesystem::path& path) {
  std::string text;
  const auto add_line = [&](std::string_view keyword, const std::string& value) {
    if (value.find_first_of("\r\n") != std::string::npos ||
        replays::without_comment(value) != value) {
      throw Error(path, fmt::format("its `{}` line can't hold a line break, or both a quote and a "
                                    "comment sign; rename what it refers to",
                                    keyword));
    }
    text += fmt::format("{} {}\n", keyword, value);
  };

  const Recipe local = replays::relative_to(path.parent_path(), recipe);
  if (!local.level.empty()) add_line("level", format_path(replays::level_text(local.level)));
  if (!local.tuning.empty()) add_line("tuning", format_path(local.tuning));

  // A script sets a key once. Of an override and what it overrode, the last is the one that ran.
  std::map<std::string, const Setting*> last;
  for (const Setting& setting : local.settings) last[lower_case(setting.key)] = &setting;
  for (const Setting& setting : local.settings) {
    if (last[lower_case(setting.key)] == &setting)
      add_line("set", setting.key + '=' + setting.value);
  }

  if (const auto& spawn = local.spawn) {
    add_line("spawn", format_number(spawn->x) + ',' + format_number(spawn->y));
  }
  if (const auto& goal = local.goal) {
    add_line("goal", fmt::format("{},{},{},{}", format_number(goal->left), format_number(goal->top),
                                 format_size(goal->left, goal->right),
                                 format_size(goal->top, goal->bottom)));
  }
  if (local.seed) add_line("seed", std::to_string(*local.seed));
  return text;
}

}  // namespace surefoot
