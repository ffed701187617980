#include "surefoot/harness/repair.hpp"

#include <algorithm>

#include "harness/search/repair/destination.hpp"
#include "harness/search/repair/limits.hpp"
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

/// Where the attempt last stood, having got through `stuck` segments.
Impasse find_impasse(RepairTask& task, const Plan& plan, std::size_t stuck) {
  const Repair attempt = render(std::span(plan.segments).first(stuck));
  const Trace trace = task.play_afresh(attempt.inputs);
  const RoleColumns columns(task.game.info.roles, trace.fields);
  std::size_t tick = attempt.inputs.size();
  while (tick > 0 && !columns.on_floor(trace.row(tick))) --tick;
  if (!columns.on_floor(trace.row(tick))) tick = attempt.inputs.size();

  Impasse impasse{tick > 0 ? attempt.origins[tick - 1] + 1 : 0, columns.position(trace.row(tick))};
  for (const Segment& segment :
       std::span(plan.segments).first(std::min(stuck + 1, plan.segments.size()))) {
    if (segment.presses && segment.origin >= impasse.tick && !impasse.jump) {
      impasse.jump = segment.origin + 1;
    }
  }
  return impasse;
}

/// Returns the first segment that nothing got through, or the number of segments. Adds to
/// `attempts` each run of which a new route replaced a part.
std::size_t get_through(RepairTask& task, Plan& plan, std::uint64_t destination_tick,
                        std::vector<Repair>& attempts) {
  PlanPlayer player(task, plan, task.budget.left() / 3);
  std::size_t reached = retime(player, player.start(), repairing::kMostWidenings);
  // Only a run that is on its way somewhere may take a new route.
  while (reached < plan.segments.size() && plan.segments[reached].origin < destination_tick) {
    attempts.push_back(render(plan.segments));
    const std::optional<std::size_t> further = reroute(task, plan, reached);
    if (!further) break;
    reached = *further;
  }
  return reached;
}

void polish(RepairTask& task, Plan& plan) {
  const auto apply = [&](void (*step)(PlanPlayer&), std::uint64_t parts) {
    PlanPlayer player(task, plan, task.budget.left() / parts);
    step(player);
  };
  apply(repairing::undo_needless_edits, 4);
  apply(repairing::ease_edits, 3);
  if (has_jump_roles(task.game.info)) apply(repairing::centre_jumps, 1);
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
  Plan plan = repairing::make_plan(game.info, inputs, intent, trace, &trace, 0);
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
  RepairTask task(game, setup, intent, options);
  const std::uint64_t period = task.cursor.game().search_hints().period;
  const Trace today = task.play_afresh(inputs);
  task.budget = task.budget.part(options.budget);
  Plan plan = repairing::make_plan(game.info, inputs, intent, today, options.recorded, period);

  const std::vector<IntentFailure> failures = failures_in(today, intent);
  if (failures.empty()) return render(plan.segments);
  const auto give_up = [&](Impasse impasse) {
    return Repair{.impasse = std::move(impasse), .ticks_spent = task.budget.spent()};
  };
  const IntentFailure& first = *std::ranges::min_element(failures, {}, &IntentFailure::tick);
  const auto refuse = [&](Refusal refusal) {
    const Vec2 position =
        RoleColumns(game.info.roles, today.fields).position(today.row(first.tick));
    return give_up({.tick = first.tick, .position = position, .refusal = refusal});
  };
  if (!options.repairable) return refuse(Refusal::kTimingIsTheSubject);
  const auto limits = repairing::find_limits(game.info, intent, inputs, today, options.recorded);
  std::vector<Repair> attempts{render(plan.segments)};
  if (auto passed = limit_passed(task, attempts[0], limits)) return give_up(std::move(*passed));
  if (first.tick == 0) {
    const std::size_t reached = PlanPlayer(task, plan, 0).play_to(plan.segments.size()).segment;
    return give_up(find_impasse(task, plan, reached));
  }
  if (!plan.anchored && !repairing::asks_for_a_change(intent, today)) {
    return refuse(Refusal::kNoDestination);
  }

  const std::size_t reached = get_through(
      task, plan, repairing::destination_tick(game.info.roles, intent, today), attempts);
  if (reached < plan.segments.size()) return give_up(find_impasse(task, plan, reached));
  polish(task, plan);
  Repair repair = render(plan.segments);
  const Trace trace = task.play_afresh(repair.inputs);
  if (!keeps_intent(task, repair, trace)) return give_up(find_impasse(task, plan, reached));
  if (auto passed = limit_passed_nearby(task, plan, trace, attempts, limits)) {
    return give_up(std::move(*passed));
  }
  // However the intent spells a death, a player who survives is not to be killed for it.
  if (dies(game.info.roles, trace) && !dies(game.info.roles, today)) {
    Repair refusal = refuse(Refusal::kPassesALimit);
    refusal.impasse->limit = first.expectation;
    return refusal;
  }
  if (!plan.anchored && !repairing::gets_as_far(game.info.roles, trace, today)) {
    return refuse(Refusal::kNoDestination);
  }
  repair.edits = list_edits(game.info, plan, inputs);
  repair.ticks_spent = task.budget.spent();
  return repair;
}

}  // namespace surefoot
