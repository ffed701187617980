#include "surefoot/harness/intent.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/compare/row_matcher.hpp"

namespace surefoot {
namespace {

/// How many rows come before the first in which a column isn't 0.
std::size_t rows_before_set(std::size_t column, std::span<const double> rows, std::size_t width) {
  std::size_t count = 0;
  for (std::size_t cell = column; cell < rows.size() && rows[cell] == 0; cell += width) ++count;
  return count;
}

/// How many rows come before the first in which it holds.
std::size_t rows_before(const Predicate& predicate, std::span<const double> rows,
                        std::size_t width) {
  if (predicate.is_simple() && predicate.comparison == Comparison::kIsSet) {
    return rows_before_set(predicate.column, rows, width);
  }
  std::size_t count = 0;
  while (count * width < rows.size() && !holds(predicate, rows.subspan(count * width, width)))
    ++count;
  return count;
}

void note_first_set(std::optional<std::uint64_t>& tick, const std::string& flag,
                    std::span<const Field> fields, std::uint64_t first_tick,
                    std::span<const double> rows) {
  if (tick) return;
  const auto column = find_column(fields, flag);
  if (!column) return;
  const std::size_t count = rows_before_set(*column, rows, fields.size());
  if (count * fields.size() < rows.size()) tick = first_tick + count;
}

}  // namespace

void follow_fate(Fate& fate, const Roles& roles, std::span<const Field> fields,
                 std::uint64_t first_tick, std::span<const double> rows) {
  note_first_set(fate.died, roles.dead, fields, first_tick, rows);
  note_first_set(fate.finished, roles.finished, fields, first_tick, rows);
  if (const auto column = find_column(fields, roles.finished); column && !rows.empty()) {
    fate.finish_lapsed = fate.finished && rows.last(fields.size())[*column] == 0;
  }
}

std::vector<Expectation> inferred_intent(const Fate& golden, const Roles& roles,
                                         std::span<const Expectation> stated,
                                         std::uint64_t last_tick) {
  bool must_finish = !roles.finished.empty() && golden.finished;
  bool must_live = !roles.dead.empty() && !golden.died;
  for (const Expectation& expectation : stated) {
    const bool throughout = expectation.when == When::kNever;
    const bool at_the_end = expectation.when == When::kNow && expectation.tick == last_tick;
    if (asks_for(expectation, roles.dead, true)) {
      must_live = false;
      // A golden that both died and finished shows that the game allows both.
      if (!golden.died) must_finish = false;
    }
    if (asks_for(expectation, roles.dead, false) && throughout) must_live = false;
    if (asks_for(expectation, roles.finished, true)) must_finish = false;
    if (asks_for(expectation, roles.finished, false) &&
        (throughout || (at_the_end && !golden.finish_lapsed))) {
      must_finish = false;
    }
  }
  std::vector<Expectation> inferred;
  if (must_live) {
    inferred.push_back(
        {.when = When::kNever, .condition = {.field = roles.dead}, .text = "never " + roles.dead});
  }
  if (must_finish) {
    inferred.push_back({.when = When::kEventually,
                        .condition = {.field = roles.finished},
                        .text = "eventually " + roles.finished});
  }
  return inferred;
}

struct IntentChecker::Checks {
  struct Check {
    Expectation expectation;
    Predicate predicate;
    std::vector<std::size_t> columns;
    /// Where its values start in `values_`.
    std::size_t first_value;
  };

  std::vector<Field> fields{};
  std::vector<Check> all{};
  /// Indices into `all`. Those with a tick are in its order, so that each is looked at once.
  std::vector<std::size_t> timed{};
  std::vector<std::size_t> throughout{};
};

IntentChecker::IntentChecker(std::span<const Expectation> expectations,
                             std::span<const Field> fields)
    : progress_(expectations.size()), last_row_(fields.size()) {
  Checks checks{{fields.begin(), fields.end()}};
  checks.all.reserve(expectations.size());
  for (const Expectation& expectation : expectations) {
    (expectation.when == When::kNow ? checks.timed : checks.throughout)
        .push_back(checks.all.size());
    Predicate predicate = bind_condition(expectation, fields);
    std::vector<std::size_t> columns = columns_of(predicate);
    const std::size_t first_value = values_.size();
    values_.resize(first_value + columns.size());
    checks.all.push_back({expectation, std::move(predicate), std::move(columns), first_value});
  }
  std::ranges::stable_sort(checks.timed, {}, [&](std::size_t i) { return expectations[i].tick; });
  checks_ = std::make_shared<const Checks>(std::move(checks));
}

void IntentChecker::decide(std::size_t index, Status status, std::uint64_t tick, Row row) {
  progress_[index] = {status, tick};
  doomed_ = doomed_ || status == Status::kFailed;
  std::size_t value = checks_->all[index].first_value;
  for (const std::size_t column : checks_->all[index].columns) values_[value++] = row[column];
}

void IntentChecker::observe(std::uint64_t first_tick, std::span<const double> rows) {
  if (rows.empty()) return;
  const std::size_t width = last_row_.size();
  const auto row_at = [&](std::uint64_t tick) {
    return rows.subspan((tick - first_tick) * width, width);
  };
  last_tick_ = first_tick + rows.size() / width - 1;
  std::ranges::copy(rows.last(width), last_row_.begin());
  for (; passed_ < checks_->timed.size(); ++passed_) {
    const std::size_t index = checks_->timed[passed_];
    const std::uint64_t tick = checks_->all[index].expectation.tick;
    if (tick > last_tick_) break;
    if (tick < first_tick) continue;
    const bool met = surefoot::holds(checks_->all[index].predicate, row_at(tick));
    decide(index, met ? Status::kMet : Status::kFailed, tick, row_at(tick));
  }
  for (const std::size_t index : checks_->throughout) {
    if (progress_[index].status != Status::kOpen) continue;
    const Checks::Check& check = checks_->all[index];
    const std::uint64_t tick = first_tick + rows_before(check.predicate, rows, width);
    if (tick > last_tick_) continue;
    const bool forbidden = check.expectation.when == When::kNever;
    decide(index, forbidden ? Status::kFailed : Status::kMet, tick, row_at(tick));
  }
}

void IntentChecker::reset() {
  std::ranges::fill(progress_, Progress{});
  std::ranges::fill(last_row_, 0);
  last_tick_ = passed_ = 0;
  doomed_ = false;
}

bool IntentChecker::is_met(std::size_t index) const {
  const Status status = progress_[index].status;
  return status == Status::kOpen ? checks_->all[index].expectation.when == When::kNever
                                 : status == Status::kMet;
}

bool IntentChecker::holds() const {
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    if (!is_met(i)) return false;
  }
  return true;
}

bool IntentChecker::doomed() const { return doomed_; }

std::vector<IntentFailure> IntentChecker::failures() const {
  std::vector<IntentFailure> failed;
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    if (is_met(i)) continue;
    const Checks::Check& check = checks_->all[i];
    const bool is_open = progress_[i].status == Status::kOpen;
    IntentFailure failure{check.expectation, is_open ? last_tick_ : progress_[i].tick};
    for (std::size_t n = 0; n < check.columns.size(); ++n) {
      const Field& field = checks_->fields[check.columns[n]];
      const Reading reading =
          reading_of(field, is_open ? last_row_[check.columns[n]] : values_[check.first_value + n]);
      if (n == 0) failure.actual = reading;
      if (n > 0) failure.seen += n + 1 < check.columns.size() ? ", " : " and ";
      failure.seen += field.name + " is " + (reading.text.empty() ? "empty" : reading.text);
    }
    failed.push_back(std::move(failure));
  }
  return failed;
}

}  // namespace surefoot
