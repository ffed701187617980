#include "harness/search/lasting_fields.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace surefoot {
namespace {

/// A number that comes back to an earlier value sooner than this is a state, as `jumps_left` is.
constexpr std::size_t kShortestLastingHold = 60;
/// A flag that has only just changed at the end may be about to change back.
constexpr std::size_t kShortestLastingFlag = 20;

/// It changes at equal intervals, from the run's start to its end. The rule is strict, since coins
/// that were taken for a clock would be lost in silence.
bool is_clock(std::span<const std::size_t> changes, std::size_t ticks) {
  constexpr std::size_t kFewestChanges = 4;
  if (changes.size() < kFewestChanges) return false;
  const std::size_t interval = changes[1] - changes[0];
  const auto uneven = [&](std::size_t a, std::size_t b) {
    return b - a > interval + 1 || b - a + 1 < interval;
  };
  return changes.front() + 1 >= interval && changes.front() <= interval + 1 &&
         ticks - changes.back() <= interval + 1 &&
         std::ranges::adjacent_find(changes, uneven) == changes.end();
}

bool is_lasting(const Trace& run, std::size_t column) {
  const FieldKind kind = run.fields[column].kind;
  if (kind == FieldKind::kSet) return false;
  std::vector<std::size_t> changes;
  std::set<double> seen{run.at(0, column)};
  std::size_t in_a_row = 0;
  for (std::size_t tick = 1; tick < run.rows(); ++tick) {
    const double value = run.at(tick, column);
    if (value == run.at(tick - 1, column)) continue;
    if (4 * value != std::round(4 * value)) return false;
    const std::size_t held = tick - (changes.empty() ? 0 : changes.back());
    if (held == 1 && ++in_a_row > 1 + changes.size() / 2) return false;
    const bool returns = !seen.insert(value).second;
    if (returns && (kind != FieldKind::kNumber || held < kShortestLastingHold)) return false;
    changes.push_back(tick);
  }
  if (changes.empty()) return true;
  if (kind != FieldKind::kNumber) return run.rows() - changes.back() > kShortestLastingFlag;
  const bool is_direction = seen.contains(-1) && seen.contains(1) && seen.size() <= 3;
  return !is_direction && !is_clock(changes, run.rows());
}

}  // namespace

std::vector<std::size_t> lasting_columns(const Roles& roles, const Trace& run) {
  const std::set<std::string> motion{roles.x, roles.y, roles.on_floor, roles.dead, roles.finished,
                                     "vx",    "vy"};
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < run.fields.size(); ++column) {
    if (!motion.contains(run.fields[column].name) && is_lasting(run, column)) {
      columns.push_back(column);
    }
  }
  return columns;
}

std::vector<OutcomeChange> changed_outcomes(const Roles& roles, const Trace& before,
                                            const Trace& after) {
  std::vector<OutcomeChange> changes;
  for (const std::size_t column : lasting_columns(roles, before)) {
    const Field& field = before.fields[column];
    const auto now = find_column(after.fields, field.name);
    if (!now || after.at(0, *now) != before.at(0, column)) continue;
    const double was = before.at(before.rows() - 1, column);
    const double is = after.at(after.rows() - 1, *now);
    if (was == is || !is_lasting(after, *now)) continue;
    const auto reading = [](const Field& of, double value) {
      const bool is_named = of.kind == FieldKind::kChoice;
      return Reading{.text = format_value(of, value),
                     .number = is_named ? std::nullopt : std::optional(value)};
    };
    changes.push_back({field.name, reading(field, was), reading(after.fields[*now], is)});
  }
  return changes;
}

}  // namespace surefoot
