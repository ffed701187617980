#include "harness/search/repair/parts.hpp"

#include <algorithm>

#include "harness/search/repair/outcomes.hpp"
#include "harness/search/repair/steps.hpp"
#include "surefoot/harness/slack.hpp"

namespace surefoot::repairing {
namespace {

/// At first, a part may spend this many times its even share of what is left.
constexpr std::uint64_t kShares = 4;

/// How hard a part is searched.
enum class Reach : std::uint8_t { kRetime, kReroute };

/// Where a part begins, in the original plan and in the repaired run.
struct PartStart {
  std::size_t segment = 0;
  std::size_t repaired_segments = 0;
  std::optional<RunState> state{};
};

void polish(RepairTask& task, Plan& plan) {
  const auto apply = [&](void (*step)(PlanPlayer&), std::uint64_t parts) {
    PlanPlayer player(task, plan, task.budget.left() / parts);
    step(player);
  };
  apply(undo_needless_edits, 4);
  apply(ease_edits, 3);
  if (has_jump_roles(task.game.info)) apply(centre_jumps, 1);
}

class PartsRepair {
 public:
  PartsRepair(RepairTask& task, const Plan& plan, const PartsRequest& request)
      : task_(task),
        whole_(plan),
        request_(request),
        budget_(task.budget),
        goal_(task.goal),
        outcomes_(task, plan.guided ? request.recorded : nullptr) {}
  PartsRepair(const PartsRepair&) = delete;
  PartsRepair& operator=(const PartsRepair&) = delete;
  ~PartsRepair() {
    task_.budget = budget_;
    task_.goal = goal_;
    task_.start.reset();
  }

  /// The segments of the result, even if it is stuck.
  std::vector<Segment> run(PartsResult& result) {
    std::vector<PartStart> starts{{}};
    while (starts.back().segment < whole_.segments.size()) {
      first_ = starts.back().segment;
      end_ = part_end(first_);
      const bool joins_back = starts.size() > 1 && is_foothold(first_ - 1);
      const bool joins_on = end_ < whole_.segments.size() && is_foothold(end_ - 1) &&
                            whole_.segments[end_ - 1].checkpoint->kind != Checkpoint::Kind::kStated;
      const bool is_all = first_ == 0 && end_ == whole_.segments.size();
      bool done = repair_part(is_all ? budget_.left() : share(),
                              joins_back || joins_on ? Reach::kRetime : Reach::kReroute);
      // The trouble may lie in how the part before it ended, or in where this one must end.
      if (!done && !is_all &&
          (joins_back || joins_on || task_.budget.spent() < budget_.left() / 4)) {
        if (joins_back) back_up(starts);
        if (joins_on) end_ = part_end(end_);
        const bool is_last = end_ == whole_.segments.size();
        done = repair_part(budget_.left() / (is_last ? 1 : 2), Reach::kReroute);
      }
      if (!done) {
        result.reached = repaired_.size() + reached_;
        result.part_start = whole_.segments[first_].origin;
        result.replaced = std::move(replaced_);
        return with_the_part();
      }
      accept_part();
      starts.push_back({end_, repaired_.size(), task_.start});
    }
    result = {repaired_.size(), 0, std::move(replaced_)};
    return std::move(repaired_);
  }

 private:
  [[nodiscard]] std::size_t part_end(std::size_t first) const {
    while (first + 1 < whole_.segments.size() && !whole_.segments[first].checkpoint) ++first;
    return first + 1;
  }

  [[nodiscard]] bool is_foothold(std::size_t segment) const {
    return whole_.segments[segment].checkpoint->kind != Checkpoint::Kind::kArrival;
  }

  [[nodiscard]] std::uint64_t share() const {
    const std::size_t from = whole_.segments[first_].origin;
    const std::uint64_t ticks = end_of(whole_.segments[end_ - 1]) - from;
    const std::uint64_t rest = end_of(whole_.segments.back()) - from;
    return std::min(budget_.left(), budget_.left() / rest * ticks * kShares);
  }

  /// The whole run, as it stands.
  [[nodiscard]] std::vector<Segment> with_the_part() const {
    std::vector<Segment> all = repaired_;
    all.insert(all.end(), part_.segments.begin(), part_.segments.end());
    all.insert(all.end(), whole_.segments.begin() + static_cast<std::ptrdiff_t>(end_),
               whole_.segments.end());
    return all;
  }

  void back_up(std::vector<PartStart>& starts) {
    starts.pop_back();
    first_ = starts.back().segment;
    repaired_.resize(starts.back().repaired_segments);
    task_.start = starts.back().state;
    task_.cursor.renew(task_.setup, inputs_of(repaired_));
  }

  /// Makes `part_` the unedited segments, and the task's goal theirs.
  void take_part() {
    const auto segments = std::span(whole_.segments).subspan(first_, end_ - first_);
    part_ = {{segments.begin(), segments.end()},
             whole_.stride,
             whole_.period,
             whole_.anchored,
             whole_.guided,
             end_ < whole_.segments.size(),
             whole_.finish};
    task_.goal = goal_;
    Segment& last = part_.segments.back();
    if (!part_.continues) return;
    if (is_foothold(end_ - 1)) return rejoin_at(last, part_.stride);
    last.required.arrives = true;
    task_.goal.end_at(last.checkpoint->arrival);
  }

  bool repair_part(std::uint64_t ticks, Reach reach) {
    take_part();
    task_.budget = budget_.part(ticks);
    const bool is_all = part_.segments.size() == whole_.segments.size();
    reached_ = part_.segments.size();
    const bool done =
        (!is_all && play_part()) || follow_with_its_gains() || (mend(reach) && play_part());
    if (done) keep_outcomes();
    return done;
  }

  [[nodiscard]] bool can_follow() const { return part_.guided && !task_.cursor.has_snapshots(); }

  bool follow() {
    PlanPlayer player(task_, part_, task_.budget.left() / 3);
    if (!follow_route(player)) return false;
    if (task_.min_slack > 0 && has_jump_roles(task_.game.info)) centre_jumps(player);
    return true;
  }

  /// Where a second repair is dear, what the recorded part gained is held from the start.
  bool follow_with_its_gains() {
    if (!can_follow()) return false;
    task_.rewind();
    task_.cursor.read_columns(all_columns(task_.cursor.fields()));
    const std::vector<HeldField> gains = outcomes_.gains(part_, task_.cursor.row());
    for (const HeldField& field : gains) outcomes_.hold(field, task_, part_);
    if (!gains.empty() && follow() && play_part()) return true;
    take_part();
    return false;
  }

  bool mend(Reach reach) {
    if (can_follow() && follow()) return true;
    const std::size_t size = part_.segments.size();
    PlanPlayer player(task_, part_, task_.budget.left() / 3);
    reached_ = retime(player, player.start(), kMostWidenings - (reach == Reach::kRetime), size);
    while (reach == Reach::kReroute && reached_ < part_.segments.size() &&
           part_.segments[reached_].origin < request_.destination_tick) {
      if (task_.has_limits) replaced_.push_back(render(with_the_part()));
      const std::optional<std::size_t> further = reroute(task_, part_, reached_);
      if (!further) break;
      reached_ = *further;
    }
    if (reached_ < part_.segments.size()) return false;
    polish(task_, part_);
    return true;
  }

  /// Plays the part into `trace_`, and cuts it at its arrival, so that the next part's inputs come
  /// on the ticks that they were recorded for. False if it doesn't keep the intent.
  bool play_part() {
    PlanPlayer player(task_, part_, 0);
    task_.cursor.read_columns(all_columns(task_.cursor.fields()));
    const RolloutRows played = task_.cursor.run(inputs_of(part_.segments));
    trace_ = {task_.cursor.fields(), {played.start.begin(), played.start.end()}};
    trace_.cells.insert(trace_.cells.end(), played.rows.begin(), played.rows.end());
    RunState state = player.start().state;
    std::size_t tick = 0;
    std::vector<std::size_t> lengths;
    for (const Segment& segment : part_.segments) {
      if (segment.presses && segment.length > 0) state.has_jumped = false;
      const std::size_t from = tick;
      while (tick < from + segment.length && !state.arrived) {
        if (!task_.goal.follow(state, trace_.row(++tick))) return false;
      }
      lengths.push_back(tick - from);
      if (segment.length > 0 && !meets(state, trace_.row(tick), segment.required)) return false;
    }
    for (std::size_t i = 0; i < lengths.size(); ++i) part_.segments[i].length = lengths[i];
    trace_.cells.resize((tick + 1) * trace_.fields.size());
    end_state_ = state;
    return true;
  }

  /// A part that loses something is repaired again, to keep that. Which fields matter shows only
  /// now; holding them all from the start would rule out good repairs.
  void keep_outcomes() {
    const auto segments = std::span(whole_.segments).subspan(first_, end_ - first_);
    const Plan recorded{{segments.begin(), segments.end()}};
    std::vector<HeldField> held;
    for (;;) {
      const std::size_t known = held.size();
      for (const HeldField& field : outcomes_.losses(recorded, trace_)) {
        if (std::ranges::count(held, field.column, &HeldField::column) == 0) held.push_back(field);
      }
      if (held.size() == known) return;

      const Plan found = part_;
      const Goal goal = task_.goal;
      const bool was_rerouted =
          std::ranges::count(found.segments, Segment::Kind::kSearched, &Segment::kind) > 0;
      take_part();
      for (const HeldField& field : held) outcomes_.hold(field, task_, part_);
      const Budget budget = std::exchange(task_.budget, task_.budget.part(task_.budget.left() / 2));
      const bool kept = mend(was_rerouted ? Reach::kReroute : Reach::kRetime) && play_part();
      task_.budget = budget;
      if (kept) continue;
      part_ = found;
      task_.goal = goal;
      play_part();
      return;
    }
  }

  void accept_part() {
    repaired_.insert(repaired_.end(), part_.segments.begin(), part_.segments.end());
    if (!part_.continues) return;
    if (task_.cursor.tick() + 1 != trace_.rows()) {
      task_.rewind();
      task_.cursor.step(inputs_of(part_.segments));
    }
    task_.cursor.start_here();
    // A press before the checkpoint has had its chance to take off.
    task_.start = {.motion = end_state_.motion,
                   .met = end_state_.met,
                   .has_jumped = true,
                   .dead = end_state_.dead};
  }

  RepairTask& task_;
  const Plan& whole_;
  const PartsRequest& request_;
  /// The task's own, which it gets back.
  const Budget budget_;
  const Goal goal_;
  const Outcomes outcomes_;
  std::vector<Segment> repaired_;
  std::vector<Repair> replaced_;

  /// The part in hand: its segments in `whole_`, as edited, and what came of it.
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  Plan part_;
  std::size_t reached_ = 0;
  Trace trace_;
  RunState end_state_;
};

}  // namespace

PartsResult repair_parts(RepairTask& task, Plan& plan, const PartsRequest& request) {
  PartsResult result;
  std::vector<Segment> segments = PartsRepair(task, plan, request).run(result);
  plan.segments = std::move(segments);
  return result;
}

}  // namespace surefoot::repairing
