#include "harness/search/goal.hpp"

#include <algorithm>
#include <limits>

#include "harness/run/compare/predicate.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kBits = std::numeric_limits<std::uint64_t>::digits;

/// A search asks about every tick, and most often about a flag.
bool is_flag(const Predicate& predicate) {
  return predicate.comparison == Comparison::kIsSet && predicate.is_simple();
}

bool holds_quickly(const Predicate& predicate, Row row) {
  return is_flag(predicate) ? row[predicate.column] != 0 : holds(predicate, row);
}

/// The rows before the first on which one of `predicates` holds.
std::span<const double> rows_before(const std::vector<Predicate>& predicates,
                                    std::span<const double> rows, std::size_t width) {
  for (const Predicate& predicate : predicates) {
    std::size_t first = 0;
    if (is_flag(predicate)) {
      while (first < rows.size() && rows[first + predicate.column] == 0) first += width;
    } else {
      while (first < rows.size() && !holds(predicate, rows.subspan(first, width))) first += width;
    }
    rows = rows.first(first);
  }
  return rows;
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
    const Predicate predicate = bind_condition(expectation, fields);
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

Goal Goal::reach(const Roles& roles, std::span<const Field> fields,
                 std::function<bool(Row)> arrived) {
  Goal goal(roles, fields, {});
  goal.arrived_ = std::move(arrived);
  return goal;
}

std::vector<Predicate> Goal::conditions() const {
  std::vector<Predicate> all = forbidden_;
  all.insert(all.end(), wanted_.begin(), wanted_.end());
  return all;
}

Outcome Goal::outcome_of(std::span<const double> rows) const {
  if (rows.empty()) return {};
  const std::size_t safe = rows_before(forbidden_, rows, width_).size();
  std::size_t open = arrived_ ? 0 : rows_before(wanted_, rows.first(safe), width_).size();
  while (arrived_ && open < safe && !arrived_(rows.subspan(open, width_))) open += width_;
  if (open == rows.size()) return {Outcome::kOpen, open / width_};
  return {open < safe ? Outcome::kReached : Outcome::kFailed, open / width_ + 1};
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
    if (holds_quickly(wanted_[i], row)) state.met |= std::uint64_t{1} << i;
  }
  return std::ranges::none_of(forbidden_,
                              [&](const Predicate& it) { return holds_quickly(it, row); });
}

std::uint64_t Goal::all_met() const {
  return wanted_.empty() ? 0 : ~std::uint64_t{0} >> (kBits - wanted_.size());
}

}  // namespace surefoot
