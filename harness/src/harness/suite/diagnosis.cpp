// What `test` can add to a verdict: the parameters to blame, a repair, and the timing windows.

#include <algorithm>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/suite/loaded_test.hpp"
#include "harness/suite/searches.hpp"
#include "harness/suite/test_run.hpp"
#include "harness/suite/windows.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot {
namespace {

bool wants_windows(const GameInfo& game, const TestResult& result, const SuiteOptions& options) {
  if (options.min_slack > 0 || !options.button.empty()) return true;
  const SetupChanges& changes = result.diff.changes;
  // A shorter ledge can narrow a window and change no bit of the run.
  const bool changed =
      result.verdict != Verdict::kIdentical || !changes.tuning.empty() || changes.level;
  return changed &&
         (options.max_tightening || ((options.slack || options.repair) && has_jump_roles(game)));
}

std::optional<std::vector<ValueChange>> find_culprits(const GameType& game, const Setup& today,
                                                      const LoadedTest& loaded) {
  if (!loaded.before) return std::nullopt;
  std::vector<ValueChange> suspects = setup_changes(game.info, *loaded.before, today).tuning;
  // A design goal acts only through the value that it derives.
  std::erase_if(suspects, [&](const ValueChange& change) {
    const ParamInfo* param = find_param(game.info, change.key);
    return param != nullptr && !param->derives.empty();
  });
  if (suspects.size() < 2 || !keeps_intent(game, *loaded.before, loaded)) return std::nullopt;

  std::erase_if(suspects, [&](const ValueChange& change) {
    Setup alone = *loaded.before;
    alone.params.erase(change.key);
    if (const auto now = today.params.find(change.key); now != today.params.end()) {
      alone.params.insert(*now);
    } else if (change.key == "seed") {
      alone.seed = today.seed;
    }
    try {
      return keeps_intent(game, alone, loaded);
    } catch (const Error&) {
      return true;  // The game takes this value only together with another.
    }
  });
  return suspects;
}

LoadedTest load_test_of(const TestRun& test_run, const SuiteOptions& options,
                        RecordedRun recorded) {
  if (test_run.test.has_golden) {
    return load_test(test_run.game, test_run.script, test_run.test.golden, {}, recorded);
  }
  std::optional<Setup> as_written;
  if (overrides_anything(options.overrides)) {
    as_written =
        setup_as_written(test_run.game, *test_run.script, test_run.test.script, options.files);
  }
  return load_test(test_run.game, test_run.script, {}, std::move(as_written), recorded);
}

/// Whether there may be anything to add, which is worth knowing before the test is loaded.
bool needs_diagnosis(const GameInfo& game, const TestResult& result, const SuiteOptions& options) {
  // A run with NaN, or of a game that isn't deterministic, has no timing to speak of.
  if (result.nondeterminism || result.diff.actual.nan) return false;
  const bool several_changes = result.test.has_golden ? result.diff.changes.tuning.size() > 1
                                                      : overrides_anything(options.overrides);
  const bool explains = options.repair || (options.blame && several_changes);
  return (explains && !result.failures.empty()) || wants_windows(game, result, options);
}

}  // namespace

void diagnose(TestResult& result, const TestRun& test_run, const SuiteOptions& options) {
  const GameType& game = test_run.game;
  if (!needs_diagnosis(game.info, result, options)) return;
  const Setup& today = test_run.today.setup;
  const bool failed = !result.failures.empty();
  const bool repairs = failed && options.repair && !forbids_repair(result.searches);
  LoadedTest loaded =
      load_test_of(test_run, options, repairs ? RecordedRun::kKeep : RecordedRun::kSkip);
  set_scope(loaded.intent, game.info.roles, today.params);
  if (failed && options.blame) result.culprits = find_culprits(game, today, loaded);
  const Repair* repair = nullptr;
  if (repairs) {
    RepairOptions wanted = loaded.repair_options();
    wanted.budget = options.budget;
    wanted.min_slack = options.button.empty() ? options.min_slack : 0;
    wanted.max_bytes = options.max_bytes;
    const Repair& attempt =
        result.repair.emplace(repair_run(game, today, loaded.inputs, loaded.intent, wanted));
    if (!attempt.impasse) {
      repair = &attempt;
      result.verdict = Verdict::kRepaired;
    }
  }
  if (!wants_windows(game.info, result, options)) return;
  result.jumps = compare_windows(game, today, loaded, repair, options);
  for (const JumpReport& report : result.jumps) {
    if (report.too_narrow || report.too_tight) result.verdict = Verdict::kBroken;
  }
}

}  // namespace surefoot
