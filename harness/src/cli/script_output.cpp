#include "cli/script_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {

Layer without_rival_goals(const GameInfo& game, const Layer& settings, const Params& values) {
  const auto is_set = [&](std::string_view key) {
    return std::any_of(settings.begin(), settings.end(), [&](const Setting& setting) {
      return equal_ignoring_case(setting.key, key);
    });
  };
  const auto has_rival = [&](const ParamInfo& goal) {
    return is_set(goal.key) && is_set(goal.derives);
  };
  if (std::none_of(game.params.begin(), game.params.end(), has_rival)) return settings;

  Layer plain;
  for (const ParamInfo& param : game.params) {
    const auto derives_it = [&](const ParamInfo& goal) { return goal.derives == param.key; };
    const bool derivable = std::any_of(game.params.begin(), game.params.end(), derives_it);
    const auto value = values.find(param.key);
    if (value != values.end() && param.derives.empty() && (derivable || is_set(param.key))) {
      plain.push_back({value->first, format_param(param, value->second)});
    }
  }
  return plain;
}

Warnings dropped_expectations(const std::filesystem::path& output) {
  Warnings warnings;
  if (std::error_code absent; !std::filesystem::is_regular_file(output, absent)) return warnings;
  try {
    std::istringstream lines(read_text_file(output));
    std::size_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const std::string words = lower_case(trim(line));
      if (!words.starts_with("expect") && !words.starts_with("repair") &&
          !words.starts_with("checkpoint"))
        continue;
      warnings.push_back(fmt::format(
          "{}: dropped '{}', as a replay holds no such line; add it again if it still applies",
          place_in(output, number), trim(line)));
    }
  } catch (const Error&) {
    return warnings;  // What isn't text has no lines.
  }
  return warnings;
}

}  // namespace surefoot
