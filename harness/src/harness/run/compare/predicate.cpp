#include "harness/run/compare/predicate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

/// An exact match wins over one in another letter case. `what` completes "... is not".
std::size_t index_of(std::string_view typed, std::span<const std::string> names,
                     std::string_view what, const std::string& place) {
  auto found = std::find(names.begin(), names.end(), typed);
  if (found == names.end()) {
    found = std::find_if(names.begin(), names.end(),
                         [&](const std::string& name) { return equal_ignoring_case(name, typed); });
  }
  if (found == names.end()) {
    throw Error(place, fmt::format("'{}' is not {}; {}", typed, what, suggest(typed, names)));
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::size_t column_of(const std::string& name, std::span<const Field> fields,
                      const std::string& place) {
  if (const auto column = find_column(fields, name)) return *column;
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(field.name);
  return index_of(name, names, "a field of this game", place);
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

}  // namespace

Predicate bind_condition(const Condition& condition, std::span<const Field> fields,
                         const std::string& place) {
  const std::size_t column = column_of(condition.field, fields, place);
  const Field& field = fields[column];
  if (const auto advice = misuse(field, condition)) throw Error(place, *advice);
  const bool bare = condition.comparison == Comparison::kIsSet;
  return {.column = column,
          .comparison = condition.comparison,
          .value = bare ? 0 : parse_value(field, condition.value, place),
          .tolerance = condition.tolerance};
}

bool asks_for(const Expectation& expectation, const std::string& flag, bool value) {
  if (!equal_ignoring_case(expectation.condition.field, flag)) return false;
  const std::array fields{Field{.name = flag, .kind = FieldKind::kFlag}};
  const Predicate predicate = bind_condition(expectation.condition, fields, expectation.place);
  return satisfies(predicate, value ? 1 : 0) != (expectation.when == When::kNever);
}

}  // namespace surefoot
