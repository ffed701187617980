#include "harness/search/solve/lasting_state.hpp"

#include <cmath>

namespace surefoot::solver {
namespace {

constexpr std::size_t kSampleRuns = 16;
constexpr std::size_t kHoldsPerRun = 8;
/// A field is is_volatile if it changes in more than one hold in this many.
constexpr std::size_t kVolatileOneIn = 8;
/// For a field that changes on tick after tick, as a pushed crate's position does.
constexpr double kGlideStep = 16;

struct Sample {
  std::size_t holds = 0;
  /// For each field, in how many of them it changed.
  std::vector<std::size_t> changes;
};

Sample play_at_random(const RouteProblem& problem, Cursor& cursor, Cursor::Mark start) {
  Sample sample{.changes = std::vector<std::size_t>(problem.row_width)};
  Random random(0);
  std::vector<double> before;
  const auto in_budget = [&] { return cursor.ticks_spent() < problem.options.budget; };
  for (std::size_t run = 0; run < kSampleRuns && in_budget(); ++run) {
    cursor.go_to(start);
    for (std::size_t hold = 0; hold < kHoldsPerRun; ++hold) {
      const Row row = cursor.row();
      if (problem.outcome_of(row).kind != Outcome::kGoesOn) break;
      before.assign(row.begin(), row.end());
      const Input move = problem.moves[random.below(problem.moves.all().size())];
      cursor.step(std::vector(problem.shortest_hold, move));
      const Row after = cursor.row();
      for (std::size_t column = 0; column < after.size(); ++column) {
        if (after[column] != before[column]) ++sample.changes[column];
      }
      ++sample.holds;
    }
  }
  return sample;
}

}  // namespace

LastingState::LastingState(const RouteProblem& problem, Cursor& cursor, Cursor::Mark start)
    : row_width_(problem.row_width) {
  const Sample sample = play_at_random(problem, cursor, start);
  const Roles& roles = problem.game.info.roles;
  for (std::size_t column = 0; column < row_width_; ++column) {
    const Field& field = cursor.fields()[column];
    const bool has_role =
        field.name == roles.x || field.name == roles.y || field.name == roles.on_floor;
    const bool is_volatile = sample.changes[column] * kVolatileOneIn > sample.holds;
    if (!has_role && !is_volatile) lasting_.push_back({column});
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
