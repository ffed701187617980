#include "harness/search/repair/pinned.hpp"

#include <algorithm>
#include <cmath>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/search/lasting_fields.hpp"

namespace surefoot::repairing {
namespace {

/// A number that is spelt out. One that comes from a tuning key has followed the retune already.
std::optional<double> pinned_number(const IntentFailure& failure, std::span<const Field> fields) {
  const Expectation& expectation = failure.expectation;
  const Predicate predicate = bind_condition(expectation, fields);
  const std::string& typed = expectation.condition.value;
  const bool pins = expectation.when == When::kNow && predicate.is_simple() &&
                    predicate.comparison == Comparison::kEqual &&
                    fields[predicate.column].kind == FieldKind::kNumber && predicate.value != 0 &&
                    typed.find_first_of("0123456789") == typed.find_first_not_of("+-.");
  return pins && failure.actual.number ? std::optional(predicate.value) : std::nullopt;
}

}  // namespace

std::optional<ValueChange> pinned_value(const GameInfo& game, const Setup& before,
                                        const Setup& today, std::span<const Field> fields,
                                        const IntentFailure& failure) {
  const std::optional<double> pinned = pinned_number(failure, fields);
  if (!pinned) return std::nullopt;
  // An engine may keep its speeds as floats.
  const auto same = [&](double a, double b) {
    return std::abs(std::abs(a) - std::abs(b)) <=
           failure.expectation.condition.tolerance + 1e-6 * std::abs(b);
  };
  for (const ValueChange& change : setup_changes(game, before, today).tuning) {
    const auto old_value = before.params.find(change.key);
    const auto new_value = today.params.find(change.key);
    if (old_value != before.params.end() && new_value != today.params.end() &&
        same(*pinned, old_value->second) && same(*failure.actual.number, new_value->second)) {
      return change;
    }
  }
  return std::nullopt;
}

bool pins_a_nearby_number(const Roles& roles, const Trace& recorded, const Trace& today,
                          const IntentFailure& failure) {
  constexpr double kNearby = 0.25;
  constexpr double kNearbyPixels = 32;
  const std::optional<double> pinned = pinned_number(failure, today.fields);
  if (!pinned) return false;
  const std::size_t column = bind_condition(failure.expectation, today.fields).column;
  const std::string& field = today.fields[column].name;
  const double miss = std::abs(*failure.actual.number - *pinned);
  if (field == roles.x || field == roles.y) {
    const RoleColumns now(roles, today.fields);
    const bool in_the_air =
        !now.on_floor(today.row(failure.tick)) &&
        !RoleColumns(roles, recorded.fields).on_floor(recorded.row(failure.tick));
    return failure.expectation.condition.tolerance < 1 && miss <= kNearbyPixels &&
           (field == roles.x || in_the_air);
  }
  return std::ranges::count(lasting_columns(roles, today), column) == 0 &&
         miss <= kNearby * std::abs(*pinned);
}

}  // namespace surefoot::repairing
