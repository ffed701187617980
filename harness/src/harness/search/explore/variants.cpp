#include "harness/search/explore/variants.hpp"

#include <utility>

#include "harness/search/solve/lasting_state.hpp"

namespace surefoot::mapping {
namespace {

// Lengths of time are in shortest holds.
constexpr std::size_t kIdleHolds = 150;
/// A change that is undone sooner than this was a passing one.
constexpr std::size_t kPassingHolds = 12;

/// A field that changes this often while the player stands still is a clock.
constexpr std::size_t kClockChanges = 3;
/// A switch can be thrown and thrown back too, but only where it is.
constexpr std::size_t kPassingAreas = 8;
constexpr double kReversalArea = 32;
constexpr double kGlideBand = 16;
constexpr double kValueBand = 1.0 / 64;

std::uint64_t key_for(const Variants::Tracked& field) {
  return key_of(field.column, field.value != 0,
                band(field.value, field.glides ? kGlideBand : kValueBand));
}

}  // namespace

Variants::Variants(const solver::RouteProblem& problem, Cursor::Mark start, const Budget& budget)
    : passing_ticks_(kPassingHolds * problem.shortest_hold) {
  const std::vector<std::size_t> columns = solver::steady_columns(problem, start, budget);
  Cursor& cursor = problem.search.cursor;
  cursor.go_to(start);
  const auto idle = cursor.run(std::vector<Input>(kIdleHolds * problem.shortest_hold)).rows;
  const std::size_t ticks = problem.goal.outcome_of(idle).ticks;
  for (const std::size_t column : columns) {
    std::size_t changes = 0;
    for (std::size_t tick = 1; tick < ticks; ++tick) {
      if (problem.row(idle, tick)[column] != problem.row(idle, tick - 1)[column]) ++changes;
    }
    if (changes < kClockChanges) tracked_.push_back({column});
  }
}

void Variants::begin(Row row) {
  for (Tracked& field : tracked_) {
    field.value = row[field.column];
    field.key = key_for(field);
    field.earlier_key = 0;
    field.value_changed_at = UINT64_MAX - 1;
  }
  sum_keys();
}

bool Variants::update(Row row, Vec2 position, std::uint64_t tick) {
  for (Tracked& field : tracked_) {
    const double before = std::exchange(field.value, row[field.column]);
    if (field.value == before) continue;
    // A flag that is set for one tick changes twice running too.
    const bool again = std::exchange(field.value_changed_at, tick) + 1 == tick;
    const std::uint64_t key = key_for(field);
    if (key == field.key) continue;
    if (key != field.earlier_key) {
      field.glides = field.glides || again;
    } else if (tick - field.key_changed_at < passing_ticks_) {
      field.reversals.insert(
          key_of(band(position.x, kReversalArea), band(position.y, kReversalArea)));
    }
    field.earlier_key = std::exchange(field.key, key_for(field));
    field.key_changed_at = tick;
  }
  std::erase_if(tracked_,
                [](const Tracked& field) { return field.reversals.size() >= kPassingAreas; });
  const std::uint64_t before = key_;
  sum_keys();
  return key_ != before;
}

// A sum, so that dropping a field leaves the keys of the states in which it was 0.
void Variants::sum_keys() {
  key_ = 0;
  for (const Tracked& field : tracked_) key_ += field.value == 0 ? 0 : field.key;
}

}  // namespace surefoot::mapping
