#include "harness/search/repair/plan_player.hpp"

#include <algorithm>

#include "harness/run/compare/predicate.hpp"

namespace surefoot::repairing {

// A quarter of the memory is left for the beam's candidates, and the traces.
RepairTask::RepairTask(const GameType& type, const Setup& played_setup,
                       std::span<const Expectation> wanted, const RepairOptions& options)
    : Search(type, played_setup, {options.budget, options.max_bytes / 4 * 3, options.progress}),
      intent(wanted),
      min_slack(options.min_slack),
      goal(game.info.roles, cursor.fields(), intent),
      columns(goal.columns().all()) {
  for (const Expectation& expectation : intent) {
    for (const std::size_t column : columns_of(bind_condition(expectation, cursor.fields()))) {
      if (std::ranges::count(columns, column) == 0) columns.push_back(column);
    }
  }
}

PlanPlayer::PlanPlayer(RepairTask& task, Plan& plan, std::uint64_t ticks)
    : task_(task), plan_(plan), budget_(task.budget.part(ticks)) {
  task.rewind();
  std::vector<std::size_t> columns = task.columns;
  if (const std::optional<Arrival>& arrival = task.goal.arrival()) {
    for (const Predicate& change : arrival->changes) columns.push_back(change.column);
  }
  task.cursor.read_columns(std::move(columns));
  start_.state = task.start ? *task.start : task.goal.start(task.cursor.row());
}

bool PlanPlayer::exhausted() const {
  budget_.report_progress();
  return budget_.exhausted();
}

std::span<const Input> PlanPlayer::inputs_of(const Segment& segment, std::size_t length) {
  inputs_.clear();
  append_inputs(inputs_, segment, length);
  return inputs_;
}

PlanPoint PlanPlayer::play_to(std::size_t segment) {
  PlanPoint point = start_;
  while (point.segment < segment) {
    const std::optional<PlanPoint> next = after(point);
    if (!next) break;
    point = *next;
  }
  return point;
}

bool PlanPlayer::play(const Segment& segment, RunState& state) {
  if (segment.length == 0) return true;
  if (segment.presses) state.has_jumped = false;
  const std::size_t width = cursor().fields().size();
  const std::span<const double> rows = cursor().run(inputs_of(segment, segment.length)).rows;
  for (std::size_t cell = 0; cell < rows.size(); cell += width) {
    if (!task_.goal.follow(state, rows.subspan(cell, width))) return false;
  }
  return meets(state, rows.last(width), segment.required);
}

std::optional<PlanPoint> PlanPlayer::after(const PlanPoint& point) {
  cursor().go_to(point.mark);
  RunState state = point.state;
  if (!play(plan_.segments[point.segment], state)) return std::nullopt;
  return PlanPoint{point.segment + 1, cursor().mark(), state};
}

bool PlanPlayer::holds_from(const PlanPoint& point) {
  cursor().go_to(point.mark);
  RunState state = point.state;
  for (const Segment& segment : std::span(plan_.segments).subspan(point.segment)) {
    if (!play(segment, state)) return false;
  }
  return true;
}

}  // namespace surefoot::repairing
