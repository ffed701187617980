#include "harness/solve/situation.hpp"

#include <cmath>

namespace surefoot::solver {
namespace {

constexpr std::size_t kSampleRuns = 16;
constexpr std::size_t kHoldsPerRun = 8;
/// A field is restless if it changes in more than one hold in this many.
constexpr std::size_t kRestlessOneIn = 8;
/// For a field that changes on tick after tick, as a pushed crate's position does.
constexpr double kGlideStep = 16;

struct Sample {
  std::size_t holds = 0;
  /// For each field, in how many of them it changed.
  std::vector<std::size_t> changes;
};

Sample play_at_random(const Quest& quest, Cursor& cursor, Cursor::Mark start) {
  Sample sample{.changes = std::vector<std::size_t>(quest.row_width)};
  Dice dice(0);
  std::vector<double> before;
  const auto in_budget = [&] { return cursor.ticks_spent() < quest.options.budget; };
  for (std::size_t run = 0; run < kSampleRuns && in_budget(); ++run) {
    cursor.go_to(start);
    for (std::size_t hold = 0; hold < kHoldsPerRun; ++hold) {
      const Row row = cursor.row();
      if (quest.outcome_of(row).kind != Outcome::kGoesOn) break;
      before.assign(row.begin(), row.end());
      const Input move = quest.moves[dice.roll(quest.moves.all().size())];
      cursor.step(std::vector(quest.shortest_hold, move));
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

Situation::Situation(const Quest& quest, Cursor& cursor, Cursor::Mark start)
    : row_width_(quest.row_width) {
  const Sample sample = play_at_random(quest, cursor, start);
  const Roles& roles = quest.game.info.roles;
  for (std::size_t column = 0; column < row_width_; ++column) {
    const Field& field = cursor.fields()[column];
    const bool has_role =
        field.name == roles.x || field.name == roles.y || field.name == roles.on_floor;
    const bool restless = sample.changes[column] * kRestlessOneIn > sample.holds;
    if (!has_role && !restless) lasting_.push_back({column});
  }
}

std::uint64_t Situation::key(std::span<const double> rows) {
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
