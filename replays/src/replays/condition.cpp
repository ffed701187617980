// What follows `expect`: `on_floor`, `y = 400 +- 0.25`, `events has land and not (x < 3)`.

#include <fmt/core.h>

#include <algorithm>
#include <array>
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
    const std::array<std::string, 6> prefixes{"never",       "eventually", "not",
                                              "unreachable", "reachable",  "inside"};
    const std::string hint = suggest(lower_case(field), prefixes);
    if (hint.starts_with("did you mean")) message += fmt::format(". For '{}', {}", field, hint);
  }
  throw Error(place, message);
}

constexpr std::array<std::string_view, 3> kToleranceSigns{"+-", "+/-", "\xC2\xB1"};

/// A name may hold brackets of its own, as `speed(px)` does.
std::string_view take_name(std::string_view& text, std::string_view stops) {
  replays::skip_blanks(text);
  std::string_view rest = text;
  std::string_view name = take_word(rest, stops);
  for (const std::string_view sign : kToleranceSigns) name = name.substr(0, name.find(sign));
  for (std::size_t at = 0, open = 0; at < name.size(); ++at) {
    if (name[at] == '(') ++open;
    if (name[at] == ')' && open-- == 0) name = name.substr(0, at);
  }
  take_prefix(text, name);
  return name;
}

/// `not` binds most tightly, and `or` least.
class ConditionParser {
 public:
  ConditionParser(std::string_view text, const std::string& place) : text_(text), place_(place) {}

  Condition parse() {
    Condition condition = take_or();
    if (text_.starts_with(')')) throw Error(place_, "a ')' closes no '('; remove it");
    if (!text_.empty()) {
      throw Error(place_, fmt::format("unexpected '{}' after the value; join conditions with `and` "
                                      "or `or`",
                                      trim(text_)));
    }
    return condition;
  }

 private:
  /// Deeper ones would take a stack that no script is worth.
  static constexpr int kDeepest = 64;

  /// A bracket may follow it with no space.
  bool take_connective(std::string_view word) {
    std::string_view rest = text_;
    if (lower_case(take_word(rest, "(")) != word) return false;
    text_ = rest;
    return true;
  }

  [[nodiscard]] bool is_at_end_of_term() const {
    std::string_view rest = text_;
    const std::string word = lower_case(take_word(rest, "("));
    return text_.empty() || text_.starts_with(')') || word == "and" || word == "or";
  }

  template <class TakeTerm>
  Condition take_list(Condition::Kind kind, std::string_view word, TakeTerm take_term) {
    Condition first = take_term();
    if (!take_connective(word)) return first;
    Condition list{.kind = kind};
    list.terms.push_back(std::move(first));
    do {
      list.terms.push_back(take_term());
    } while (take_connective(word));
    return list;
  }

  Condition take_or() {
    return take_list(Condition::Kind::kOr, "or", [&] {
      return take_list(Condition::Kind::kAnd, "and", [&] { return take_nested_term(); });
    });
  }

  Condition take_nested_term() {
    if (++depth_ > kDeepest) {
      throw Error(place_, fmt::format("brackets and `not` nest more than {} deep", kDeepest));
    }
    Condition term = take_term();
    --depth_;
    return term;
  }

  Condition take_term() {
    replays::skip_blanks(text_);
    if (take_connective("not")) return negated(take_nested_term());
    if (take_prefix(text_, "(")) {
      Condition inner = take_or();
      if (take_prefix(text_, ")")) return inner;
      throw Error(place_, text_.empty() ? "a '(' is never closed; add a ')'"
                                        : fmt::format("unexpected '{}' before the ')'", text_));
    }
    Condition condition{.field = std::string(take_name(text_, kSigns))};
    if (condition.field.empty()) {
      throw Error(place_,
                  "a condition starts with a field, as in `on_floor`, `not dead` or `x > 300`");
    }
    if (is_at_end_of_term()) return condition;
    if (lower_case(condition.field) == "inside" && !replays::starts_with_comparison(text_)) {
      return take_area();
    }
    condition.comparison = take_comparison(text_, condition.field, place_);
    const bool is_negative = take_prefix(text_, "-");
    condition.value = take_name(text_, "");
    if (condition.value.empty()) {
      throw Error(place_,
                  fmt::format("'{}' is compared with nothing; add a value", condition.field));
    }
    if (is_negative) condition.value.insert(0, 1, '-');
    take_tolerance(condition);
    return condition;
  }

  static Condition negated(Condition term) {
    if (term.kind == Condition::Kind::kComparison && term.comparison == Comparison::kIsSet) {
      return {.field = std::move(term.field), .comparison = Comparison::kEqual, .value = "0"};
    }
    return {.kind = Condition::Kind::kNot, .terms = {std::move(term)}};
  }

  Condition take_area() {
    const std::string_view start = text_;
    while (!is_at_end_of_term()) take_name(text_, "");
    return {.kind = Condition::Kind::kInside,
            .area = parse_rect(trim(start.substr(0, start.size() - text_.size())), place_)};
  }

  void take_tolerance(Condition& condition) {
    const auto takes = [&](std::string_view sign) { return take_prefix(text_, sign); };
    if (std::ranges::none_of(kToleranceSigns, takes)) return;
    const std::string_view number = take_name(text_, "");
    if (number.empty()) throw Error(place_, "the tolerance is missing; write, say, +- 0.25");
    condition.tolerance = parse_number(number, place_);
    if (condition.tolerance < 0) {
      throw Error(place_, "a tolerance can't be negative; drop its sign");
    }
    if (condition.comparison != Comparison::kEqual &&
        condition.comparison != Comparison::kNotEqual) {
      throw Error(place_, "a tolerance goes with = or != only; remove it");
    }
  }

  std::string_view text_;
  const std::string& place_;
  int depth_ = 0;
};

}  // namespace

Condition parse_condition(std::string_view text, const std::string& place) {
  return ConditionParser(text, place).parse();
}

}  // namespace surefoot
