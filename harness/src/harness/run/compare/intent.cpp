#include "surefoot/harness/intent.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/compare/row_matcher.hpp"

namespace surefoot {
namespace {

void note_first_set(std::optional<std::uint64_t>& tick, const std::string& flag,
                    std::span<const Field> fields, std::uint64_t first_tick,
                    std::span<const double> rows) {
  if (tick) return;
  const auto column = find_column(fields, flag);
  if (!column) return;
  for (std::size_t cell = *column; cell < rows.size(); cell += fields.size()) {
    if (rows[cell] != 0) {
      tick = first_tick + cell / fields.size();
      return;
    }
  }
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

struct IntentChecker::Check {
  Predicate predicate;
  Expectation expectation;
  Field field;
};

IntentChecker::IntentChecker(std::span<const Expectation> expectations,
                             std::span<const Field> fields)
    : width_(fields.size()), progress_(expectations.size()) {
  std::vector<Check> checks;
  checks.reserve(expectations.size());
  for (const Expectation& expectation : expectations) {
    const Predicate predicate = bind_condition(expectation.condition, fields, expectation.place);
    checks.push_back({predicate, expectation, fields[predicate.column]});
  }
  checks_ = std::make_shared<const std::vector<Check>>(std::move(checks));
}

void IntentChecker::observe(std::uint64_t first_tick, std::span<const double> rows) {
  if (rows.empty()) return;
  const std::size_t last = rows.size() / width_ - 1;
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    if (progress_[i].status != Status::kOpen) continue;
    const Predicate& predicate = (*checks_)[i].predicate;
    const Expectation& expectation = (*checks_)[i].expectation;
    const auto value_at = [&](std::size_t row) { return rows[row * width_ + predicate.column]; };

    Status status = Status::kOpen;
    std::size_t row = last;
    if (expectation.when != When::kNow) {
      row = 0;
      while (row < last && !satisfies(predicate, value_at(row))) ++row;
      if (satisfies(predicate, value_at(row))) {
        status = expectation.when == When::kNever ? Status::kFailed : Status::kMet;
      }
    } else if (first_tick <= expectation.tick && expectation.tick <= first_tick + last) {
      row = expectation.tick - first_tick;
      status = satisfies(predicate, value_at(row)) ? Status::kMet : Status::kFailed;
    }
    progress_[i] = {status, first_tick + row, value_at(row)};
  }
}

void IntentChecker::reset() { std::fill(progress_.begin(), progress_.end(), Progress{}); }

bool IntentChecker::is_met(std::size_t index) const {
  const Status status = progress_[index].status;
  return status == Status::kOpen ? (*checks_)[index].expectation.when == When::kNever
                                 : status == Status::kMet;
}

bool IntentChecker::holds() const {
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    if (!is_met(i)) return false;
  }
  return true;
}

bool IntentChecker::doomed() const {
  return std::any_of(progress_.begin(), progress_.end(),
                     [](const Progress& progress) { return progress.status == Status::kFailed; });
}

std::vector<IntentFailure> IntentChecker::failures() const {
  std::vector<IntentFailure> failed;
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    if (is_met(i)) continue;
    const Check& check = (*checks_)[i];
    failed.push_back(
        {check.expectation, progress_[i].tick, reading_of(check.field, progress_[i].value)});
  }
  return failed;
}

}  // namespace surefoot
