#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

PlanPlayer::PlanPlayer(RepairTask& task, Plan& plan, std::uint64_t allowance)
    : task_(task),
      plan_(plan),
      allowance_(allowance),
      cursor_(task.game, task.setup),
      goal_(task.game.info.roles, cursor_.fields(), task.intent),
      start_{.state = goal_.start(cursor_.row())} {}

bool PlanPlayer::exhausted() const {
  if (const Progress& progress = task_.options.progress) {
    progress(static_cast<double>(task_.ticks_spent + cursor_.ticks_spent()) /
             static_cast<double>(task_.options.budget));
  }
  return cursor_.ticks_spent() >= allowance_;
}

std::span<const double> PlanPlayer::run(const Segment& segment, std::size_t length) {
  inputs_.clear();
  append_inputs(inputs_, segment, length);
  return cursor_.run(inputs_);
}

void PlanPlayer::step(const Segment& segment, std::size_t length) {
  inputs_.clear();
  append_inputs(inputs_, segment, length);
  cursor_.step(inputs_);
}

bool PlanPlayer::play(const Segment& segment, RunState& state) {
  if (segment.length == 0) return true;
  if (segment.presses) state.has_jumped = false;
  const std::size_t width = cursor_.fields().size();
  const std::span<const double> rows = run(segment, segment.length);
  for (std::size_t cell = 0; cell < rows.size(); cell += width) {
    if (!goal_.follow(state, rows.subspan(cell, width))) return false;
  }
  return meets(state, rows.last(width), segment.required);
}

std::optional<Checkpoint> PlanPlayer::after(const Checkpoint& point) {
  cursor_.go_to(point.mark);
  RunState state = point.state;
  if (!play(plan_.segments[point.segment], state)) return std::nullopt;
  return Checkpoint{point.segment + 1, cursor_.mark(), state};
}

bool PlanPlayer::holds_from(const Checkpoint& point) {
  cursor_.go_to(point.mark);
  RunState state = point.state;
  for (const Segment& segment : std::span(plan_.segments).subspan(point.segment)) {
    if (!play(segment, state)) return false;
  }
  return true;
}

}  // namespace surefoot::repairing
