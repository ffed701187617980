#include "harness/repair/referee.hpp"

#include <algorithm>
#include <limits>

namespace surefoot::repairing {
namespace {

constexpr std::size_t kBits = std::numeric_limits<std::uint64_t>::digits;

}  // namespace

Referee::Referee(const Roles& roles, std::span<const Field> fields,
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

std::uint64_t Referee::all_met() const {
  return eventually_.empty() ? 0 : ~std::uint64_t{0} >> (kBits - eventually_.size());
}

Standing Referee::start(Row row) const {
  Standing standing{.motion = motion_at(columns_, row)};
  // What is wrong at tick 0, no edit can mend; the last check of a repair reports it.
  (void)follow(standing, row);
  return standing;
}

bool Referee::follow(Standing& standing, Row row) const {
  standing.motion = moved(standing.motion, columns_, row);
  standing.has_jumped = standing.has_jumped || standing.motion.took_off;
  standing.finished = columns_.finished(row);
  for (std::size_t i = 0; i < eventually_.size(); ++i) {
    if (satisfies(eventually_[i], row[eventually_[i].column]))
      standing.met |= std::uint64_t{1} << i;
  }
  return std::none_of(never_.begin(), never_.end(),
                      [&](const Predicate& never) { return satisfies(never, row[never.column]); });
}

bool meets(const Standing& standing, Referee::Row row, const Demands& demands) {
  if ((standing.met & demands.met) != demands.met) return false;
  if (!standing.finished) {
    if (demands.has_jumped && !standing.has_jumped) return false;
    if (demands.on_floor && !standing.motion.on_floor) return false;
    const Vec2 offset = demands.place ? standing.motion.position - *demands.place : Vec2{};
    if (dot(offset, offset) > demands.radius * demands.radius) return false;
  }
  return std::all_of(demands.checks.begin(), demands.checks.end(),
                     [&](const Predicate& check) { return satisfies(check, row[check.column]); });
}

}  // namespace surefoot::repairing
