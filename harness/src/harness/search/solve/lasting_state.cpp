#include "harness/search/solve/lasting_state.hpp"

#include <cmath>

namespace surefoot::solver {
namespace {

constexpr std::size_t kSampleRuns = 16;
constexpr std::size_t kHoldsPerRun = 8;
/// A field is volatile if it changes in more than one hold in this many.
constexpr std::size_t kVolatileOneIn = 8;
/// For a field that changes on tick after tick, as a pushed crate's position does.
constexpr double kGlideStep = 16;

struct Sample {
  std::size_t holds = 0;
  /// For each field, in how many of them it changed.
  std::vector<std::size_t> changes;
};

Sample play_at_random(const RouteProblem& problem, Cursor::Mark start, const Budget& budget) {
  Cursor& cursor = problem.search.cursor;
  Sample sample{.changes = std::vector<std::size_t>(problem.row_width)};
  Random random(0);
  for (std::size_t run = 0; run < kSampleRuns && !budget.exhausted(); ++run) {
    cursor.go_to(start);
    for (std::size_t hold = 0; hold < kHoldsPerRun; ++hold) {
      const Input move = problem.moves[random.below(problem.moves.all().size())];
      const auto [before, rows] = cursor.run(std::vector(problem.shortest_hold, move));
      const Row after = rows.last(problem.row_width);
      for (std::size_t column = 0; column < after.size(); ++column) {
        if (after[column] != before[column]) ++sample.changes[column];
      }
      ++sample.holds;
      if (problem.goal.outcome_of(after).kind != Outcome::kOpen) break;
    }
  }
  return sample;
}

}  // namespace

std::vector<std::size_t> steady_columns(const RouteProblem& problem, Cursor::Mark start,
                                        const Budget& budget) {
  std::vector<std::size_t> columns;
  const Sample sample = play_at_random(problem, start, budget);
  const Roles& roles = problem.search.game.info.roles;
  for (std::size_t column = 0; column < problem.row_width; ++column) {
    const Field& field = problem.search.cursor.fields()[column];
    const bool has_role =
        field.name == roles.x || field.name == roles.y || field.name == roles.on_floor;
    const bool is_volatile = sample.changes[column] * kVolatileOneIn > sample.holds;
    if (!has_role && !is_volatile) columns.push_back(column);
  }
  return columns;
}

LastingState::LastingState(const RouteProblem& problem, Cursor::Mark start, const Budget& budget)
    : row_width_(problem.row_width) {
  for (const std::size_t column : steady_columns(problem, start, budget)) {
    lasting_.push_back({column});
  }
}

std::uint64_t LastingState::key(std::span<const double> rows) {
  const auto value = [&](const Lasting& field, std::size_t ticks_ago) {
    return rows[rows.size() - (ticks_ago + 1) * row_width_ + field.column];
  };
  if (rows.size() >= 3 * row_width_) {
    for (auto field = lasting_.begin(); field != lasting_.end();) {
      const double change = value(*field, 0) - value(*field, 1);
      const double earlier = value(*field, 1) - value(*field, 2);
      const bool glides = change != 0 && earlier != 0;
      const bool timer = glides && change == earlier && std::abs(change) == 1;
      if (glides) field->step = kGlideStep;
      field = timer ? lasting_.erase(field) : field + 1;
    }
  }
  // A sum, so that dropping a timer leaves the keys of the states in which it was 0.
  std::uint64_t sum = 0;
  for (const Lasting& field : lasting_) {
    const double now = value(field, 0);
    if (now != 0) sum += key_of(field.column, band(now, field.step));
  }
  return sum;
}

}  // namespace surefoot::solver
