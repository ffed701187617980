#include "surefoot/core/params.hpp"

#include <fmt/core.h>

#include <cmath>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

std::string list_choices(std::span<const std::string_view> choices) {
  std::string text;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) text += i + 1 == choices.size() ? " or " : ", ";
    text += choices[i];
  }
  return text;
}

std::string format_bounds(const ParamInfo& param) {
  const bool has_min = param.min > std::numeric_limits<double>::lowest();
  const bool has_max = param.max < std::numeric_limits<double>::max();
  if (has_min && has_max) return format_number(param.min) + " to " + format_number(param.max);
  if (has_min) return format_number(param.min) + " or more";
  if (has_max) return format_number(param.max) + " or less";
  return "any number";
}

[[noreturn]] void refuse(const ParamInfo& param, std::string_view value, const std::string& place) {
  const char* whole = param.kind == ParamKind::kInteger ? "a whole number, " : "";
  throw Error(place, fmt::format("{} can't be {}; it must be {}{}", param.key, value, whole,
                                 format_range(param)));
}

double parse_word(const ParamInfo& param, std::string_view text, const std::string& place) {
  const std::string word = lower_case(text);
  if (param.kind == ParamKind::kFlag) {
    if (word == "true" || word == "1") return 1;
    if (word == "false" || word == "0") return 0;
  }
  for (std::size_t i = 0; i < param.choices.size(); ++i) {
    if (word == lower_case(param.choices[i])) return static_cast<double>(i);
  }
  refuse(param, fmt::format("'{}'", text), place);
}

}  // namespace

bool is_valid(const ParamInfo& param, double value) {
  const bool whole = value == std::trunc(value);
  if (param.kind == ParamKind::kFlag) return value == 0 || value == 1;
  if (param.kind == ParamKind::kChoice) {
    return whole && value >= 0 && value < static_cast<double>(param.choices.size());
  }
  return (whole || param.kind == ParamKind::kNumber) && value >= param.min && value <= param.max;
}

double param_value(const ParamInfo& param, const Params& params) {
  const auto found = params.find(param.key);
  if (found == params.end()) return param.absent.value_or(param.initial);
  if (!is_valid(param, found->second)) refuse(param, format_number(found->second), "");
  return found->second;
}

std::string format_param(const ParamInfo& param, double value) {
  if (is_valid(param, value)) {
    if (param.kind == ParamKind::kFlag) return value != 0 ? "true" : "false";
    if (param.kind == ParamKind::kChoice) {
      return std::string(param.choices[static_cast<std::size_t>(value)]);
    }
  }
  return format_number(value);
}

std::string format_range(const ParamInfo& param) {
  if (param.kind == ParamKind::kFlag) return "true or false";
  if (param.kind == ParamKind::kChoice) return list_choices(param.choices);
  return format_bounds(param);
}

double parse_param(const ParamInfo& param, std::string_view text, const std::string& place) {
  text = trim(text);
  if (param.kind == ParamKind::kFlag || param.kind == ParamKind::kChoice) {
    return parse_word(param, text, place);
  }
  const std::string key(param.key);
  // Adding 0 turns -0 into 0, which would otherwise be a different setup that prints alike.
  const double value = parse_number(text, place.empty() ? key : place + ": " + key) + 0.0;
  if (!is_valid(param, value)) refuse(param, text, place);
  return value;
}

}  // namespace surefoot
