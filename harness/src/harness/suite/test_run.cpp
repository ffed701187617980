#include "harness/suite/test_run.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <utility>

#include "harness/engines/engine.hpp"
#include "harness/engines/remote/failure.hpp"
#include "harness/run/compare/comparer.hpp"
#include "harness/run/compare/failure_order.hpp"
#include "harness/run/compare/predicate.hpp"
#include "harness/run/playback.hpp"
#include "harness/run/setup/file_stamps.hpp"

namespace surefoot {
namespace {

std::span<const Expectation> stated_intent(const TestRun& test_run) {
  if (test_run.script == nullptr) return {};
  return test_run.script->expectations;
}

IntentChecker checker_of_stated(const TestRun& test_run, std::span<const Field> fields) {
  return {
      with_scope(stated_intent(test_run), test_run.game.info.roles, test_run.today.setup.params),
      fields};
}

/// The golden's fate is known only once it has been read, so the run is checked against all that a
/// golden could imply. This keeps the failures that this one does.
void add_inferred_failures(TestResult& result, const TestRun& test_run,
                           const IntentChecker& strictest) {
  const auto implied = inferred_intent(result.diff.expected.fate, test_run.game.info.roles,
                                       stated_intent(test_run), result.diff.actual.ticks);
  for (const IntentFailure& failure : strictest.failures()) {
    if (std::any_of(implied.begin(), implied.end(), [&](const Expectation& expectation) {
          return expectation.text == failure.expectation.text;
        })) {
      result.failures.push_back(failure);
    }
  }
}

Judgement play_against_golden(const TestRun& test_run, ReplayReader& golden) {
  const GameInfo& game = test_run.game.info;
  Playback playback(test_run.game, test_run.today, test_run.script, &golden,
                    test_run.test.golden.string());
  Comparer comparer(game, golden, test_run.today, playback.fields(), test_run.test.golden.string(),
                    GoneFields::kRefuse);
  IntentChecker stated = checker_of_stated(test_run, playback.fields());
  IntentChecker strictest(inferred_intent({.finished = 0}, game.roles, {}), playback.fields());
  do {
    const Batch& played = playback.played();
    comparer.compare(playback.recorded(), played);
    stated.observe(played.first_tick, played.rows);
    strictest.observe(played.first_tick, played.rows);
  } while (playback.advance());

  TestResult result{
      .test = test_run.test, .diff = comparer.finish(), .failures = stated.failures()};
  add_inferred_failures(result, test_run, strictest);
  return {std::move(result), playback.fields() != golden.fields()};
}

Judgement play_alone(const TestRun& test_run) {
  Playback playback(test_run.game, test_run.today, test_run.script, nullptr, "");
  IntentChecker stated = checker_of_stated(test_run, playback.fields());
  TestResult result{.test = test_run.test};
  do {
    const Batch& played = playback.played();
    summarise(result.diff.actual, test_run.game.info.roles, playback.fields(), played);
    stated.observe(played.first_tick, played.rows);
  } while (playback.advance());
  result.failures = stated.failures();
  return {std::move(result)};
}

/// Saves starting an engine. Such a process may hold something of an earlier test, so only a run
/// that matches the golden in every bit and keeps its intent is believed.
std::optional<Judgement> pass_in_used_process(const TestRun& test_run) {
  if (!test_run.game.engine) return std::nullopt;
  try {
    std::unique_ptr<Instance> used =
        test_run.game.engine->start_in_used_process(test_run.today.setup);
    if (!used) return std::nullopt;
    GameType game = test_run.game;
    game.start = decltype(game.start)(std::in_place, [&](const Setup&) { return std::move(used); });
    ReplayReader golden(test_run.test.golden);
    Judgement judgement =
        play_against_golden({game, test_run.test, test_run.today, test_run.script}, golden);
    if (!judgement.result.diff.divergence && judgement.result.failures.empty()) return judgement;
  } catch (const remote::ConfirmedError&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // A new process shows whether the fault is this test's.
  }
  return std::nullopt;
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

TestResult attempt_until_files_settle(const TestCase& test,
                                      const std::function<TestResult()>& run) {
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

}  // namespace

Judgement judge(const TestRun& test_run, ReplayReader* golden) {
  std::optional<Judgement> quick;
  if (test_run.game.engine && golden != nullptr && golden->header().setup == test_run.today.setup) {
    quick = pass_in_used_process(test_run);
  }
  Judgement judgement = quick               ? std::move(*quick)
                        : golden != nullptr ? play_against_golden(test_run, *golden)
                                            : play_alone(test_run);
  TestResult& result = judgement.result;
  result.failures = earliest_first(std::move(result.failures));
  if (result.diff.divergence) result.nondeterminism = run_again(test_run, result.diff.divergence);
  result.verdict = verdict_of(result);
  result.repairable = test_run.script == nullptr || test_run.script->repairable;
  return judgement;
}

std::optional<Nondeterminism> run_again(const TestRun& test_run,
                                        const std::optional<Divergence>& earlier) {
  ReplayReader golden(test_run.test.golden);
  Playback playback(test_run.game, test_run.today, test_run.script, &golden,
                    test_run.test.golden.string());
  Comparer comparer(test_run.game.info, golden, test_run.today, playback.fields(),
                    test_run.test.golden.string(), GoneFields::kRefuse);
  Engine* const engine = test_run.game.engine.get();
  std::vector<Input> inputs;
  do {
    const Batch& played = playback.played();
    comparer.compare(playback.recorded(), played);
    if (engine != nullptr) inputs.insert(inputs.end(), played.inputs.begin(), played.inputs.end());
  } while (!comparer.diverged() && playback.advance());
  auto between = disagreement(earlier, comparer.finish().divergence);
  if (!between) return std::nullopt;
  Nondeterminism proof{.divergence = std::move(*between)};
  if (engine != nullptr) proof.hints = engine->explain_nondeterminism(test_run.today.setup, inputs);
  return proof;
}

TestResult result_or_error(const TestCase& test, const std::function<TestResult()>& run) {
  if (!test.problem.empty()) return {.test = test, .error = test.problem};
  const auto start = std::chrono::steady_clock::now();
  TestResult result = attempt_until_files_settle(test, run);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace surefoot
