// What follows `expect`: `on_floor`, `y = 400 +- 0.25`, `events has land`.

#include <fmt/core.h>

#include <array>
#include <optional>
#include <utility>

#include "replays/words.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

using replays::take_keyword;
using replays::take_prefix;
using replays::take_word;

constexpr std::string_view kSigns = "=!<>";
constexpr std::array<std::pair<std::string_view, Comparison>, 7> kComparisons{{
    {"=", Comparison::kEqual},
    {"==", Comparison::kEqual},
    {"!=", Comparison::kNotEqual},
    {"<", Comparison::kLess},
    {"<=", Comparison::kLessOrEqual},
    {">", Comparison::kGreater},
    {">=", Comparison::kGreaterOrEqual},
}};

Comparison take_comparison(std::string_view& text, std::string_view field,
                           const std::string& place) {
  if (take_keyword(text, "has")) return Comparison::kHas;
  const std::string_view sign = text.substr(0, text.find_first_not_of(kSigns));
  for (const auto& [spelling, comparison] : kComparisons) {
    if (sign == spelling && take_prefix(text, sign)) return comparison;
  }
  std::string message = fmt::format("'{}' after '{}' isn't a comparison; use = != < <= > >= or has",
                                    sign.empty() ? take_word(text) : sign, field);
  if (sign.empty()) {
    // In `nevr dead`, the first word is the one to fix.
    const std::array<std::string, 3> prefixes{"never", "eventually", "not"};
    const std::string hint = suggest(lower_case(field), prefixes);
    if (hint.starts_with("did you mean")) message += fmt::format(". For '{}', {}", field, hint);
  }
  throw Error(place, message);
}

// Takes `+- 0.25` from the end.
std::optional<double> take_tolerance(std::string_view& text, const std::string& place) {
  for (const std::string_view sign : {"+-", "+/-", "\xC2\xB1"}) {
    const std::size_t start = text.find(sign);
    if (start == std::string_view::npos) continue;
    std::string_view number = text.substr(start);
    take_prefix(number, sign);
    text = text.substr(0, start);
    if (number.empty()) throw Error(place, "the tolerance is missing; write, say, +- 0.25");
    const double tolerance = parse_number(trim(number), place);
    if (tolerance < 0) throw Error(place, "a tolerance can't be negative; drop its sign");
    return tolerance;
  }
  return std::nullopt;
}

}  // namespace

Condition parse_condition(std::string_view text, const std::string& place) {
  const bool negated = take_keyword(text, "not");
  Condition condition{.field = std::string(take_word(text, kSigns))};
  if (condition.field.empty()) {
    throw Error(place,
                "a condition starts with a field, as in `on_floor`, `not dead` or `x > 300`");
  }
  if (negated) {
    if (!text.empty()) {
      throw Error(place,
                  "`not` goes before a flag alone; for the rest, use the opposite comparison");
    }
    return {.field = condition.field, .comparison = Comparison::kEqual, .value = "0"};
  }
  if (text.empty()) return condition;

  condition.comparison = take_comparison(text, condition.field, place);
  if (const std::optional<double> tolerance = take_tolerance(text, place)) {
    if (condition.comparison != Comparison::kEqual &&
        condition.comparison != Comparison::kNotEqual) {
      throw Error(place, "a tolerance goes with = or != only; remove it");
    }
    condition.tolerance = *tolerance;
  }
  condition.value = take_word(text);
  if (condition.value.empty()) {
    throw Error(place, fmt::format("'{}' is compared with nothing; add a value", condition.field));
  }
  if (!text.empty()) {
    throw Error(place, fmt::format("unexpected '{}' after the value; write one condition on a line",
                                   trim(text)));
  }
  return condition;
}

}  // namespace surefoot
