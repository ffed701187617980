#include "harness/search/goal.hpp"

#include <algorithm>
#include <limits>

namespace surefoot::repairing {
namespace {

constexpr std::size_t kBits = std::numeric_limits<std::uint64_t>::digits;

}  // namespace

Goal::Goal(const Roles& roles, std::span<const Field> fields,
                 std::span<const Expectation> intent)
    : columns_(roles, fields) {
  for (const Expectation& expectation : intent) {
    const Predicate predicate = bind_condition(expectation.condition, fields, expectation.place);
    if (expectation.when == When::kNever) never_.push_back(predicate);
    if (expectation.when == When::kEventually && eventually_.size() < kBits) {
      eventually_.push_back(predicate);
    }
  }
}

std::uint64_t Goal::all_met() const {
  return eventually_.empty() ? 0 : ~std::uint64_t{0} >> (kBits - eventually_.size());
}

RunState Goal::start(Row row) const {
  RunState state{.motion = motion_at(columns_, row)};
  // What is wrong at tick 0, no edit can mend; the last check of a repair reports it.
  (void)follow(state, row);
  return state;
}

bool Goal::follow(RunState& state, Row row) const {
  state.motion = moved(state.motion, columns_, row);
  state.has_jumped = state.has_jumped || state.motion.took_off;
  state.finished = columns_.finished(row);
  for (std::size_t i = 0; i < eventually_.size(); ++i) {
    if (satisfies(eventually_[i], row[eventually_[i].column]))
      state.met |= std::uint64_t{1} << i;
  }
  return std::none_of(never_.begin(), never_.end(),
                      [&](const Predicate& never) { return satisfies(never, row[never.column]); });
}

bool meets(const RunState& state, Goal::Row row, const Requirements& required) {
  if ((state.met & required.met) != required.met) return false;
  if (!state.finished) {
    if (required.has_jumped && !state.has_jumped) return false;
    if (required.on_floor && !state.motion.on_floor) return false;
    const Vec2 offset = required.place ? state.motion.position - *required.place : Vec2{};
    if (dot(offset, offset) > required.radius * required.radius) return false;
  }
  return std::all_of(required.checks.begin(), required.checks.end(),
                     [&](const Predicate& check) { return satisfies(check, row[check.column]); });
}

}  // namespace surefoot::repairing
