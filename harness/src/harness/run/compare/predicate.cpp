#include "harness/run/compare/predicate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

/// An exact match wins over one in another letter case.
std::optional<std::size_t> find_name(std::string_view typed, std::span<const std::string> names) {
  auto found = std::ranges::find(names, typed);
  if (found == names.end()) {
    found = std::ranges::find_if(
        names, [&](const std::string& name) { return equal_ignoring_case(name, typed); });
  }
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

/// `what` completes "... is not".
std::size_t index_of(std::string_view typed, std::span<const std::string> names,
                     std::string_view what, const std::string& place) {
  if (const auto index = find_name(typed, names)) return *index;
  throw Error(place, fmt::format("'{}' is not {}; {}", typed, what, suggest(typed, names)));
}

std::vector<std::string> names_of(std::span<const Field> fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(field.name);
  return names;
}

std::size_t column_of(const std::string& name, std::span<const Field> fields,
                      const std::string& place) {
  if (const auto column = find_column(fields, name)) return *column;
  return index_of(name, names_of(fields), "a field of this game", place);
}

std::size_t member_of(const Field& field, std::string_view typed, const std::string& place) {
  return index_of(typed, field.names, fmt::format("a value of '{}'", field.name), place);
}

/// `jump|land`; "0" is the empty set, which is what `not events` asks for.
double parse_set(const Field& field, std::string_view text, const std::string& place) {
  std::uint32_t mask = 0;
  if (text == "0") return mask;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('|', start), text.size());
    mask |= 1U << member_of(field, trim(text.substr(start, end - start)), place);
    start = end + 1;
  }
  return mask;
}

double parse_value(const Field& field, const std::string& text, const std::string& place) {
  if (field.kind == FieldKind::kNumber) return parse_number(text, place);
  if (field.kind == FieldKind::kSet) return parse_set(field, text, place);
  if (field.kind == FieldKind::kChoice) return static_cast<double>(member_of(field, text, place));
  const std::string word = lower_case(text);
  if (word == "1" || word == "true") return 1;
  if (word == "0" || word == "false") return 0;
  throw Error(place, fmt::format("'{}' is a flag, so it is 0 or 1, never '{}'", field.name, text));
}

/// What to write instead, if the condition doesn't suit the field.
std::optional<std::string> misuse(const Field& field, const Condition& condition) {
  const Comparison comparison = condition.comparison;
  const bool bare = comparison == Comparison::kIsSet;
  const bool has = comparison == Comparison::kHas;
  const bool exact = condition.tolerance == 0 &&
                     (comparison == Comparison::kEqual || comparison == Comparison::kNotEqual);
  switch (field.kind) {
    case FieldKind::kNumber:
      if (!bare && !has) return std::nullopt;
      return fmt::format("'{0}' is a number; compare it, as in '{0} > 0'", field.name);
    case FieldKind::kFlag:
      if (bare || exact) return std::nullopt;
      return fmt::format("'{0}' is a flag; write '{0}' or 'not {0}'", field.name);
    case FieldKind::kChoice:
      if (exact) return std::nullopt;
      return fmt::format("'{0}' is a choice; write '{0} = NAME' or '{0} != NAME'", field.name);
    case FieldKind::kSet:
      if (has || exact) return std::nullopt;
      return fmt::format("'{0}' is a set; write '{0} has NAME'", field.name);
  }
  return std::nullopt;
}

class Binder {
 public:
  Binder(std::span<const Field> fields, const ConditionScope& scope, const std::string& place)
      : fields_(fields), scope_(scope), place_(place) {}

  [[nodiscard]] Predicate bind(const Condition& condition) const {
    if (condition.kind == Condition::Kind::kComparison) return bind_comparison(condition);
    Predicate compound{.kind = condition.kind};
    for (const Condition& term : condition.terms) compound.terms.push_back(bind(term));
    if (condition.kind == Condition::Kind::kInside) compound.terms = bounds_of(condition.area);
    return compound;
  }

 private:
  [[nodiscard]] std::vector<Predicate> bounds_of(const Rect& area) const {
    const auto x = find_column(fields_, scope_.x);
    const auto y = find_column(fields_, scope_.y);
    if (!x || !y) {
      throw Error(place_, "`inside` needs a position; name its fields in the roles x and y");
    }
    return {{*x, Comparison::kGreaterOrEqual, area.left},
            {*x, Comparison::kLessOrEqual, area.right},
            {*y, Comparison::kGreaterOrEqual, area.top},
            {*y, Comparison::kLessOrEqual, area.bottom}};
  }

  [[nodiscard]] Predicate bind_comparison(const Condition& condition) const {
    const std::size_t column = column_of(condition.field, fields_, place_);
    const Field& field = fields_[column];
    if (const auto advice = misuse(field, condition)) throw Error(place_, *advice);
    Predicate predicate{column, condition.comparison, 0, condition.tolerance};
    if (condition.comparison == Comparison::kIsSet) return predicate;
    if (!bind_name(predicate, condition.value)) {
      predicate.value = parse_value(field, condition.value, place_);
    }
    return predicate;
  }

  /// False if the right side is a constant, or a mistake for one.
  bool bind_name(Predicate& predicate, std::string_view name) const {
    const Field& field = fields_[predicate.column];
    const bool is_number = field.kind == FieldKind::kNumber;
    const double sign = is_number && name.starts_with('-') ? -1 : 1;
    if (sign < 0) name.remove_prefix(1);
    if (name.find_first_of("0123456789+-.") == 0 || find_name(name, field.names)) return false;

    std::vector<std::string> names = names_of(fields_);
    if (const auto other = find_name(name, names)) {
      if (fields_[*other].kind != field.kind || fields_[*other].names != field.names) {
        throw Error(place_, fmt::format("'{}' and '{}' hold different kinds of value, so they "
                                        "can't be compared",
                                        field.name, name));
      }
      predicate.other = other;
      predicate.value = sign;
      return true;
    }
    for (const auto& [key, value] : scope_.tuning) {
      names.push_back(key);
      if (!field.names.empty() || !equal_ignoring_case(key, name)) continue;
      predicate.value = sign * value;
      return true;
    }
    if (!is_number) return false;
    if (lower_case(name) != "nan") {
      throw Error(place_, fmt::format("'{}' is not a number, a field or a key of this tuning; {}",
                                      name, suggest(name, names)));
    }
    const bool equal = predicate.comparison == Comparison::kEqual;
    if (!equal && predicate.comparison != Comparison::kNotEqual) {
      throw Error(place_, "nothing is more or less than nan; use = or !=");
    }
    predicate = {predicate.column, equal ? Comparison::kNotEqual : Comparison::kEqual, 1, 0,
                 predicate.column};
    return true;
  }

  std::span<const Field> fields_;
  const ConditionScope& scope_;
  const std::string& place_;
};

void add_parts(Predicate predicate, Condition::Kind joint, std::vector<Predicate>& parts) {
  if (predicate.kind != joint) return parts.push_back(std::move(predicate));
  for (Predicate& term : predicate.terms) add_parts(std::move(term), joint, parts);
}

/// Whether the condition can have that `truth` only where the flag has that `value`.
bool implies(const Condition& condition, bool truth, const std::string& flag, bool value) {
  const auto term_implies = [&](const Condition& term) {
    return implies(term, truth, flag, value);
  };
  if (condition.kind == Condition::Kind::kNot) {
    return implies(condition.terms.front(), !truth, flag, value);
  }
  if (!condition.terms.empty()) {
    return (condition.kind == Condition::Kind::kAnd) == truth
               ? std::ranges::any_of(condition.terms, term_implies)
               : std::ranges::all_of(condition.terms, term_implies);
  }
  if (flag.empty() || !equal_ignoring_case(condition.field, flag)) return false;
  const std::string word = lower_case(condition.value);
  const bool names_set = word.empty() || word == "1" || word == "true";
  if (!names_set && word != "0" && word != "false") return false;
  return ((names_set == value) != (condition.comparison == Comparison::kNotEqual)) == truth;
}

}  // namespace

void set_scope(std::span<Expectation> intent, const Roles& roles, Params tuning) {
  if (!intent.empty() && intent.front().scope) tuning.merge(Params(intent.front().scope->tuning));
  const auto scope =
      std::make_shared<const ConditionScope>(ConditionScope{roles.x, roles.y, std::move(tuning)});
  for (Expectation& expectation : intent) expectation.scope = scope;
}

std::vector<Expectation> with_scope(std::span<const Expectation> intent, const Roles& roles,
                                    const Params& tuning) {
  std::vector<Expectation> copy(intent.begin(), intent.end());
  set_scope(copy, roles, tuning);
  return copy;
}

Predicate bind_condition(const Expectation& expectation, std::span<const Field> fields) {
  const ConditionScope none;
  return Binder(fields, expectation.scope ? *expectation.scope : none, expectation.place)
      .bind(expectation.condition);
}

std::vector<Predicate> bind_parts(const Expectation& expectation, std::span<const Field> fields) {
  Predicate whole = bind_condition(expectation, fields);
  // The terms of an `eventually` must come true together.
  if (expectation.when == When::kEventually) return {std::move(whole)};
  std::vector<Predicate> parts;
  add_parts(std::move(whole),
            expectation.when == When::kNever ? Condition::Kind::kOr : Condition::Kind::kAnd, parts);
  return parts;
}

bool asks_for(const Expectation& expectation, const std::string& flag, bool value) {
  return implies(expectation.condition, expectation.when != When::kNever, flag, value);
}

}  // namespace surefoot
