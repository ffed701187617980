#include "harness/suite/diagnosis.hpp"

#include <algorithm>

#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot {
namespace {

/// A run with NaN, or of a game that isn't deterministic, has no timing to speak of.
bool is_sound(const TestResult& result) {
  return !result.nondeterminism && !result.diff.actual.nan;
}

bool wants_windows(const GameInfo& game, const TestResult& result, const SuiteOptions& options) {
  if (options.min_slack > 0) return true;
  const SetupChanges& changes = result.diff.changes;
  // A shorter ledge can narrow a window and change no bit of the run.
  const bool changed =
      result.verdict != Verdict::kIdentical || !changes.tuning.empty() || changes.level;
  return (options.slack || options.repair) && changed && has_jump_roles(game);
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

std::vector<JumpReport> compare_windows(const GameType& game, const Setup& today,
                                        const LoadedTest& loaded, const Repair* repair) {
  std::vector<Jump> before;
  if (loaded.before) before = measure_slack(game, *loaded.before, loaded.inputs);
  std::vector<JumpReport> reports;
  for (const Jump& jump :
       measure_slack(game, today, repair != nullptr ? repair->inputs : loaded.inputs)) {
    const std::uint64_t recorded =
        repair != nullptr ? repair->origins[jump.tick - 1] + 1 : jump.tick;
    const auto old = std::ranges::lower_bound(before, recorded, {}, &Jump::tick);
    const bool same_press = old != before.end() && old->tick == recorded;
    reports.push_back({jump, same_press ? old->window : std::nullopt});
  }
  return reports;
}

}  // namespace

bool needs_diagnosis(const GameInfo& game, const TestResult& result, const SuiteOptions& options) {
  const bool several_changes = result.test.has_golden ? result.diff.changes.tuning.size() > 1
                                                      : overrides_anything(options.overrides);
  const bool explains = options.repair || (options.blame && several_changes);
  return is_sound(result) &&
         ((explains && !result.failures.empty()) || wants_windows(game, result, options));
}

void diagnose(TestResult& result, const GameType& game, const Setup& today,
              const LoadedTest& loaded, const SuiteOptions& options) {
  const bool failed = !result.failures.empty();
  if (failed && options.blame) result.culprits = find_culprits(game, today, loaded);
  const Repair* repair = nullptr;
  if (failed && options.repair) {
    const Repair& attempt =
        result.repair.emplace(repair_run(game, today, loaded.inputs, loaded.intent,
                                         {.recorded = loaded.recorded ? &*loaded.recorded : nullptr,
                                          .budget = options.budget,
                                          .min_slack = options.min_slack,
                                          .repairable = loaded.repairable}));
    if (!attempt.impasse) {
      repair = &attempt;
      result.verdict = Verdict::kRepaired;
    }
  }
  if (!wants_windows(game.info, result, options)) return;
  result.jumps = compare_windows(game, today, loaded, repair);
  for (JumpReport& report : result.jumps) {
    // A jump that never had a window, such as one into a pit on purpose, has none to lose.
    const std::uint64_t ticks = report.now.window ? report.now.window->ticks() : 0;
    report.too_narrow = (report.now.window || report.before) && ticks < options.min_slack;
    if (report.too_narrow) result.verdict = Verdict::kBroken;
  }
}

}  // namespace surefoot
