#include "harness/suite/trial.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "harness/compare/comparer.hpp"
#include "harness/playing/playback.hpp"
#include "harness/setup/file_stamps.hpp"

namespace surefoot {
namespace {

std::span<const Expectation> stated_intent(const Trial& trial) {
  if (trial.script == nullptr) return {};
  return trial.script->expectations;
}

/// The golden's fate is known only once it has been read, so the run is checked against all that a
/// golden could imply. This keeps the failures that this one does.
void add_inferred_failures(TestResult& result, const Trial& trial, const IntentChecker& strictest) {
  const auto implied = inferred_intent(result.diff.expected.fate, trial.game.info.roles,
                                       stated_intent(trial), result.diff.actual.ticks);
  for (const IntentFailure& failure : strictest.failures()) {
    if (std::any_of(implied.begin(), implied.end(), [&](const Expectation& expectation) {
          return expectation.text == failure.expectation.text;
        })) {
      result.failures.push_back(failure);
    }
  }
}

Judgement play_against_golden(const Trial& trial, ReplayReader& golden) {
  const GameInfo& game = trial.game.info;
  Playback playback(trial.game, trial.today, trial.script, &golden, trial.test.golden);
  Comparer comparer(game, golden, trial.today, playback.fields(), trial.test.golden,
                    GoneFields::kRefuse);
  IntentChecker stated(stated_intent(trial), playback.fields());
  IntentChecker strictest(inferred_intent({.finished = 0}, game.roles, {}), playback.fields());
  do {
    const Batch& played = playback.played();
    comparer.compare(playback.recorded(), played);
    stated.observe(played.first_tick, played.rows);
    strictest.observe(played.first_tick, played.rows);
  } while (playback.advance());

  TestResult result{.test = trial.test, .diff = comparer.finish(), .failures = stated.failures()};
  add_inferred_failures(result, trial, strictest);
  return {std::move(result), playback.fields() != golden.fields()};
}

Judgement play_alone(const Trial& trial) {
  Playback playback(trial.game, trial.today, trial.script, nullptr, "");
  IntentChecker stated(stated_intent(trial), playback.fields());
  TestResult result{.test = trial.test};
  do {
    const Batch& played = playback.played();
    summarise(result.diff.actual, trial.game.info.roles, playback.fields(), played);
    stated.observe(played.first_tick, played.rows);
  } while (playback.advance());
  result.failures = stated.failures();
  return {std::move(result)};
}

Verdict verdict_of(const TestResult& result) {
  if (!result.failures.empty() || result.diff.actual.nan || result.nondeterminism) {
    return Verdict::kBroken;
  }
  if (!result.test.has_golden) return Verdict::kNew;
  return result.diff.divergence ? Verdict::kDrifted : Verdict::kIdentical;
}

/// How two runs differ from each other, given how each first left one golden. Wherever a run had
/// not yet left it, that run's value is the golden's.
std::optional<Divergence> disagreement(const std::optional<Divergence>& first,
                                       const std::optional<Divergence>& second) {
  if (!first || (second && second->tick < first->tick)) return second;
  Divergence between = *first;
  for (FieldDifference& field : between.fields) std::swap(field.expected, field.actual);
  if (second && second->tick == first->tick) {
    for (const FieldDifference& again : second->fields) {
      const auto known =
          std::find_if(between.fields.begin(), between.fields.end(),
                       [&](const FieldDifference& field) { return field.field == again.field; });
      if (known == between.fields.end()) {
        between.fields.push_back(again);
      } else {
        known->actual = again.actual;
      }
    }
  }
  std::erase_if(between.fields, [](const FieldDifference& field) {
    return field.expected.text == field.actual.text;
  });
  if (between.fields.empty()) return std::nullopt;
  return between;
}

TestResult attempt(const TestCase& test, const std::function<TestResult()>& run) {
  try {
    return run();
  } catch (const std::exception& exception) {
    // A level's or a game's own error doesn't say which test met it.
    const std::string message = exception.what();
    const bool placed = message.starts_with(test.file().string() + ":") ||
                        message.starts_with(test.golden.string() + ":");
    return {.test = test, .error = placed ? message : test.file().string() + ": " + message};
  } catch (...) {
    return {
        .test = test,
        .error = test.file().string() + ": the game threw something that isn't a std::exception"};
  }
}

}  // namespace

Judgement judge(const Trial& trial, ReplayReader* golden) {
  Judgement judgement = golden != nullptr ? play_against_golden(trial, *golden) : play_alone(trial);
  TestResult& result = judgement.result;
  if (result.diff.divergence) result.nondeterminism = run_again(trial, result.diff.divergence);
  result.verdict = verdict_of(result);
  result.repairable = trial.script == nullptr || trial.script->repairable;
  return judgement;
}

std::optional<Nondeterminism> run_again(const Trial& trial,
                                        const std::optional<Divergence>& earlier) {
  ReplayReader golden(trial.test.golden);
  Playback playback(trial.game, trial.today, trial.script, &golden, trial.test.golden);
  Comparer comparer(trial.game.info, golden, trial.today, playback.fields(), trial.test.golden,
                    GoneFields::kRefuse);
  do {
    comparer.compare(playback.recorded(), playback.played());
  } while (!comparer.diverged() && playback.advance());
  auto between = disagreement(earlier, comparer.finish().divergence);
  if (!between) return std::nullopt;
  return Nondeterminism{.divergence = std::move(*between)};
}

TestResult result_or_error(const TestCase& test, const std::function<TestResult()>& run) {
  if (!test.problem.empty()) return {.test = test, .error = test.problem};
  constexpr int kAttempts = 8;
  for (int attempts = 1;; ++attempts) {
    const FileStamps files({test.script, test.golden});
    TestResult result = attempt(test, run);
    const std::filesystem::path* changed = files.changed();
    if (result.updated || changed == nullptr) return result;
    if (attempts < kAttempts) continue;
    return {.test = test,
            .error = changed->string() + ": keeps changing while it is read; try again"};
  }
}

}  // namespace surefoot
