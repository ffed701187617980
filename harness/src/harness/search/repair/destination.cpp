#include "harness/search/repair/destination.hpp"

#include <algorithm>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/role_columns.hpp"

namespace surefoot::repairing {
namespace {

/// In pixels. `x = 900 +- 20` names a place, and `x = 392 +- 0.001` measures one.
constexpr double kSmallestPlace = 1;

bool asks_for_a_change(const Expectation& expectation, const Trace& run) {
  return expectation.when != When::kNever &&
         !holds(bind_condition(expectation, run.fields), run.row(0));
}

/// Whether it can be true only somewhere else than the run's start.
bool names_a_place(const Roles& roles, const Predicate& predicate, const Trace& run) {
  const auto is_place = [&](const Predicate& term) { return names_a_place(roles, term, run); };
  if (holds(predicate, run.row(0)) || predicate.kind == Condition::Kind::kNot) return false;
  if (predicate.kind == Condition::Kind::kOr) return std::ranges::all_of(predicate.terms, is_place);
  if (!predicate.is_simple()) return std::ranges::any_of(predicate.terms, is_place);
  const std::string& field = run.fields[predicate.column].name;
  return (field == roles.x || field == roles.y) && predicate.comparison != Comparison::kNotEqual &&
         (predicate.comparison != Comparison::kEqual || predicate.tolerance >= kSmallestPlace);
}

struct Extent {
  Rect bounds{};
  bool stands = false;
};

Extent extent_of(const Roles& roles, const Trace& run) {
  const RoleColumns columns(roles, run.fields);
  const Vec2 start = columns.position(run.row(0));
  Extent extent{Rect::spanning(start, start)};
  for (std::size_t tick = 0; tick < run.rows(); ++tick) {
    const Vec2 position = columns.position(run.row(tick));
    extent.bounds = united(extent.bounds, Rect::spanning(position, position));
    extent.stands = extent.stands || columns.on_floor(run.row(tick));
    if (columns.dead(run.row(tick))) break;
  }
  return extent;
}

}  // namespace

bool asks_for_a_change(std::span<const Expectation> intent, const Trace& run) {
  return std::ranges::any_of(
      intent, [&](const Expectation& expectation) { return asks_for_a_change(expectation, run); });
}

std::uint64_t destination_tick(const Roles& roles, std::span<const Expectation> intent,
                               const Trace& run) {
  std::uint64_t last = 0;
  for (const Expectation& expectation : intent) {
    if (asks_for(expectation, roles.finished, true) ||
        (expectation.when != When::kNever &&
         names_a_place(roles, bind_condition(expectation, run.fields), run))) {
      last = std::max(last, expectation.when == When::kNow ? expectation.tick : run.rows());
    }
  }
  return last;
}

bool gets_as_far(const Roles& roles, const Trace& repaired, const Trace& failed) {
  const Extent now = extent_of(roles, repaired);
  Rect wanted = extent_of(roles, failed).bounds;
  if (now.stands) {
    wanted.top = now.bounds.top;
    wanted.bottom = now.bounds.bottom;
  }
  return contains(now.bounds, wanted);
}

}  // namespace surefoot::repairing
