#include "harness/search/goal.hpp"

#include <algorithm>
#include <limits>

#include "harness/run/compare/predicate.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kBits = std::numeric_limits<std::uint64_t>::digits;

/// A search asks on every tick, and most often about a flag.
inline bool any_holds(const std::vector<Predicate>& predicates, Row row) {
  for (const Predicate& predicate : predicates) {
    const bool is_flag = predicate.comparison == Comparison::kIsSet;
    if (is_flag ? row[predicate.column] != 0 : holds(predicate, row)) return true;
  }
  return false;
}

}  // namespace

bool Arrival::is_there(Vec2 position, Row row) const {
  const Vec2 offset = position - place;
  return dot(offset, offset) <= leap * leap &&
         std::ranges::all_of(changes, [&](const Predicate& change) { return holds(change, row); });
}

Goal::Goal(const Roles& roles, std::span<const Field> fields, std::span<const Expectation> intent)
    : columns_(roles, fields), width_(fields.size()) {
  for (const Expectation& expectation : intent) {
    const Predicate predicate = bind_condition(expectation.condition, fields, expectation.place);
    if (expectation.when == When::kNever) forbidden_.push_back(predicate);
    if (expectation.when == When::kEventually && wanted_.size() < kBits) {
      wanted_.push_back(predicate);
    }
  }
}

Goal Goal::finish_alive(const Roles& roles, std::span<const Field> fields,
                        std::function<bool(Row)> arrived) {
  Goal goal(roles, fields, {});
  if (const auto dead = find_column(fields, roles.dead)) goal.forbidden_.push_back({*dead});
  const auto finished = find_column(fields, roles.finished);
  if (finished && !arrived) goal.wanted_.push_back({*finished});
  goal.arrived_ = std::move(arrived);
  return goal;
}

std::vector<Predicate> Goal::conditions() const {
  std::vector<Predicate> all = forbidden_;
  all.insert(all.end(), wanted_.begin(), wanted_.end());
  return all;
}

Outcome Goal::outcome_of(std::span<const double> rows) const {
  std::size_t ticks = 0;
  while (ticks * width_ < rows.size()) {
    const Row row = rows.subspan(ticks++ * width_, width_);
    if (any_holds(forbidden_, row)) return {Outcome::kFailed, ticks};
    if (arrived_ ? arrived_(row) : any_holds(wanted_, row)) return {Outcome::kReached, ticks};
  }
  return {Outcome::kOpen, ticks};
}

RunState Goal::start(Row row) const {
  RunState state{.motion = motion_at(columns_, row)};
  // No search can mend what is wrong at tick 0, so that is left to the check of its result.
  (void)follow(state, row);
  return state;
}

bool Goal::follow(RunState& state, Row row) const {
  if (state.arrived) return true;
  state.motion = moved(state.motion, columns_, row);
  state.has_jumped = state.has_jumped || state.motion.took_off;
  const bool was_dead = std::exchange(state.dead, columns_.dead(row));
  state.arrived = arrival_ && arrival_->was_placed(was_dead, state) &&
                  arrival_->is_there(state.motion.position, row);
  state.finished = state.arrived || columns_.finished(row);
  for (std::size_t i = 0; i < wanted_.size(); ++i) {
    if (holds(wanted_[i], row)) state.met |= std::uint64_t{1} << i;
  }
  return !any_holds(forbidden_, row);
}

std::uint64_t Goal::all_met() const {
  return wanted_.empty() ? 0 : ~std::uint64_t{0} >> (kBits - wanted_.size());
}

}  // namespace surefoot
