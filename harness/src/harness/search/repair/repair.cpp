#include "surefoot/harness/repair.hpp"

#include <algorithm>

#include "harness/search/lasting_fields.hpp"
#include "harness/search/repair/destination.hpp"
#include "harness/search/repair/limits.hpp"
#include "harness/search/repair/parts.hpp"
#include "harness/search/repair/pinned.hpp"
#include "harness/search/repair/rescale.hpp"
#include "harness/search/repair/steps.hpp"
#include "surefoot/harness/intent.hpp"
#include "surefoot/harness/slack.hpp"

namespace surefoot {
namespace {

using repairing::Plan;
using repairing::PlanPlayer;
using repairing::RepairTask;
using repairing::Segment;

std::vector<IntentFailure> failures_in(const Trace& trace, std::span<const Expectation> intent) {
  IntentChecker checker(intent, trace.fields);
  checker.observe(0, trace.cells);
  return checker.failures();
}

bool dies(const Roles& roles, const Trace& trace) {
  Fate fate;
  follow_fate(fate, roles, trace.fields, 0, trace.cells);
  return fate.died.has_value();
}

/// The same judge as `test` has. `trace` is the repaired run on a fresh game.
bool keeps_intent(const RepairTask& task, const Repair& repair, const Trace& trace) {
  std::vector<Expectation> intent(task.intent.begin(), task.intent.end());
  for (Expectation& expectation : intent) expectation.tick = repair.tick_for(expectation.tick);
  return failures_in(trace, intent).empty() &&
         std::ranges::none_of(trace.cells, [](double cell) { return std::isnan(cell); });
}

/// Where the run last stood before the segment that nothing got through. That is told by the
/// recorded run if it is known, and else by the best attempt.
Impasse find_impasse(RepairTask& task, const Plan& plan, const repairing::PartsResult& stuck,
                     const Trace* recorded) {
  const auto passed = std::span(plan.segments).first(stuck.reached);
  const Repair attempt = render(passed);
  const Trace trace = plan.guided ? *recorded : task.play_afresh(attempt.inputs);
  const RoleColumns columns(task.game.info.roles, trace.fields);
  const std::size_t reached =
      stuck.reached < plan.segments.size() ? plan.segments[stuck.reached].origin : trace.rows() - 1;
  const std::size_t last = plan.guided ? reached : attempt.inputs.size();
  const std::size_t first = plan.guided ? stuck.part_start : 0;
  std::size_t tick = last;
  while (tick > first && !columns.on_floor(trace.row(tick))) --tick;
  if (!columns.on_floor(trace.row(tick))) tick = last;

  Impasse impasse{plan.guided || tick == 0 ? tick : attempt.origins[tick - 1] + 1,
                  columns.position(trace.row(tick))};
  for (const Segment& segment :
       std::span(plan.segments).first(std::min(stuck.reached + 1, plan.segments.size()))) {
    if (segment.presses && segment.origin >= impasse.tick && !impasse.jump) {
      impasse.jump = segment.origin + 1;
    }
  }
  return impasse;
}

/// The first failure, and so the cause of a refusal.
Impasse refusal_at(const IntentFailure& failure, Refusal refusal, const Roles& roles,
                   const Trace& today) {
  Impasse impasse{.tick = failure.tick,
                  .position = RoleColumns(roles, today.fields).position(today.row(failure.tick)),
                  .refusal = refusal};
  if (refusal == Refusal::kPassesALimit || refusal == Refusal::kPinsANumber) {
    impasse.limit = failure.expectation;
    impasse.actual = failure.actual;
  }
  return impasse;
}

/// What is refused before any search.
std::optional<Impasse> refuse_at_once(const RepairTask& task, const RepairOptions& options,
                                      const Trace& today, const IntentFailure& first) {
  const GameInfo& game = task.game.info;
  if (options.recorded_setup != nullptr) {
    if (auto retuned = repairing::pinned_value(game, *options.recorded_setup, task.setup,
                                               today.fields, first)) {
      Impasse impasse = refusal_at(first, Refusal::kPinsANumber, game.roles, today);
      impasse.retuned = std::move(retuned);
      return impasse;
    }
  }
  if (options.repairable) return std::nullopt;
  return refusal_at(first, Refusal::kTimingIsTheSubject, game.roles, today);
}

Repair repair_at_todays_rate(const GameType& game, const Setup& setup,
                             std::span<const Input> inputs, std::span<const Expectation> intent,
                             const RepairOptions& options) {
  const Roles& roles = game.info.roles;
  RepairTask task(game, setup, intent, options);
  const std::uint64_t period = task.cursor.game().search_hints().period;
  const Trace today = task.play_afresh(inputs);
  task.budget = task.budget.part(options.budget);
  Plan plan = repairing::make_plan(game.info, inputs, intent, today, options, period);
  const auto with_outcomes = [&](Repair repair, const Trace& trace) {
    if (options.recorded != nullptr)
      repair.outcomes = changed_outcomes(roles, *options.recorded, trace);
    repair.ticks_spent = task.budget.spent();
    return repair;
  };

  const std::vector<IntentFailure> failures = failures_in(today, intent);
  if (failures.empty()) return with_outcomes(render(plan.segments), today);
  const auto give_up = [&](Impasse impasse) {
    return Repair{.impasse = std::move(impasse), .ticks_spent = task.budget.spent()};
  };
  const IntentFailure& first = *std::ranges::min_element(failures, {}, &IntentFailure::tick);
  const auto refuse = [&](Refusal why) { return give_up(refusal_at(first, why, roles, today)); };
  if (auto refusal = refuse_at_once(task, options, today, first))
    return give_up(std::move(*refusal));
  const auto limits = repairing::find_limits(game.info, intent, inputs, today, options.recorded);
  task.has_limits = !limits.empty();
  const Repair unedited = render(plan.segments);
  if (auto passed = limit_passed(task, unedited, limits)) return give_up(std::move(*passed));
  if (first.tick == 0) {
    const std::size_t reached = PlanPlayer(task, plan, 0).play_to(plan.segments.size()).segment;
    return give_up(find_impasse(task, plan, {reached}, options.recorded));
  }
  if (!plan.anchored && !repairing::asks_for_a_change(intent, today)) {
    return refuse(Refusal::kNoDestination);
  }

  repairing::PartsResult parts = repair_parts(
      task, plan, {options.recorded, repairing::destination_tick(roles, intent, today)});
  if (parts.reached < plan.segments.size()) {
    const bool stuck_there = end_of(plan.segments[parts.reached]) == first.tick;
    if (stuck_there && plan.guided && options.recorded_setup != nullptr &&
        options.recorded_setup->params != setup.params &&
        repairing::pins_a_nearby_number(roles, *options.recorded, today, first)) {
      return refuse(Refusal::kPinsANumber);
    }
    return give_up(find_impasse(task, plan, parts, options.recorded));
  }
  Repair repair = render(plan.segments);
  const Trace trace = task.play_afresh(repair.inputs);
  if (!keeps_intent(task, repair, trace)) {
    return give_up(find_impasse(task, plan, parts, options.recorded));
  }
  parts.replaced.insert(parts.replaced.begin(), unedited);
  if (auto passed = limit_passed_nearby(task, plan, trace, parts.replaced, limits)) {
    return give_up(std::move(*passed));
  }
  // However the intent spells a death, a player who survives is not to be killed for it.
  if (dies(roles, trace) && !dies(roles, today)) return refuse(Refusal::kPassesALimit);
  if (!plan.anchored && !repairing::gets_as_far(roles, trace, today)) {
    return refuse(Refusal::kNoDestination);
  }
  repair.edits = list_edits(game.info, plan, inputs);
  return with_outcomes(std::move(repair), trace);
}

}  // namespace

std::uint64_t Repair::tick_for(std::uint64_t recorded_tick) const {
  return std::ranges::lower_bound(origins, recorded_tick) - origins.begin();
}

bool Repair::rerouted() const {
  return std::ranges::count(edits, Edit::Kind::kSearch, &Edit::kind) > 0;
}

std::vector<Input> with_centred_jumps(const GameType& game, const Setup& setup,
                                      std::span<const Input> inputs, std::uint64_t budget) {
  constexpr std::size_t kShortestHold = 4;
  if (!has_jump_roles(game.info)) return {inputs.begin(), inputs.end()};
  const std::vector<Expectation> intent = inferred_intent({.finished = 0}, game.info.roles, {});
  RepairTask task(game, setup, intent, {.budget = budget});
  const Trace trace = task.play_afresh(inputs);
  Plan plan = repairing::make_plan(game.info, inputs, intent, trace, {.recorded = &trace}, 0);
  std::erase_if(plan.segments, [](const Segment& segment) { return segment.optional(); });
  for (Segment& segment : plan.segments) {
    segment.shortest = std::min(segment.length, kShortestHold);
    segment.waypoint.reset();  // No jump is to be left as it was.
  }
  PlanPlayer player(task, plan, budget);
  repairing::centre_jumps(player);
  const Repair centred = render(plan.segments);
  return keeps_intent(task, centred, task.play_afresh(centred.inputs))
             ? centred.inputs
             : std::vector(inputs.begin(), inputs.end());
}

Repair repair_run(const GameType& game, const Setup& setup, std::span<const Input> inputs,
                  std::span<const Expectation> intent, const RepairOptions& options) {
  require_roles(game.info, "repair", {GameRole::kPosition});
  std::vector<Expectation> wanted = with_scope(intent, game.info.roles, setup.params);
  const int from = options.recorded_tick_rate;
  const int to = tick_rate(game.info, setup.params);
  if (from == 0 || from == to || inputs.empty() || !options.repairable) {
    return repair_at_todays_rate(game, setup, inputs, wanted, options);
  }
  const Repair scale = repairing::rescaled(inputs, intent, from, to);
  for (Expectation& expectation : wanted) expectation.tick = scale.tick_for(expectation.tick);
  std::vector<std::uint64_t> checkpoints;
  for (const std::uint64_t tick : options.checkpoints) checkpoints.push_back(scale.tick_for(tick));
  RepairOptions scaled = options;
  scaled.checkpoints = checkpoints;
  std::optional<Trace> recorded;
  if (options.recorded != nullptr) {
    scaled.recorded =
        &recorded.emplace(repairing::rescaled(game.info.roles, *options.recorded, scale));
  }
  return repairing::in_recorded_ticks(
      repair_at_todays_rate(game, setup, scale.inputs, wanted, scaled), scale);
}

}  // namespace surefoot
