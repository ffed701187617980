// Searching afresh for the part of a plan that no timing gets through.
#include "harness/search/repair/steps.hpp"

#include <algorithm>
#include <array>

#include "harness/run/compare/predicate.hpp"
#include "harness/search/solve/route_problem.hpp"

namespace surefoot::repairing {
namespace {

constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

struct Attempt {
  /// How many landings before the trouble it starts, and after it that it rejoins the route.
  std::size_t back;
  std::size_t ahead;
  /// It may spend the ticks that are left, divided by this.
  std::uint64_t parts;
};

constexpr std::array<Attempt, 4> kAttempts{{{1, 1, 32}, {3, 3, 16}, {3, kAll, 3}, {kAll, kAll, 1}}};

/// In strides: how near to the recorded run is back on its route.
constexpr double kRejoined = 2;
constexpr double kNearAnExpectation = 40;

/// The segments from `first` up to `end`.
struct Gap {
  std::size_t first = 0;
  std::size_t end = 0;
  /// It leads to the finish, not to a place on the route.
  bool to_finish = false;
};

/// An `expect` or a `checkpoint` line follows it.
bool has_checks(const Segment& segment) {
  return !segment.required.checks.empty() ||
         (segment.checkpoint && segment.checkpoint->kind == Checkpoint::Kind::kStated);
}

bool intends_to_finish(const RepairTask& task) {
  return std::ranges::any_of(task.intent, [&](const Expectation& expectation) {
    return asks_for(expectation, task.game.info.roles.finished, true);
  });
}

class GapFinder {
 public:
  GapFinder(RepairTask& task, Plan& plan, std::size_t stuck)
      : segments_(plan.segments),
        jump_(jump_button(task.game.info)),
        stuck_(stuck),
        continues_(plan.continues),
        may_finish_(!plan.continues && intends_to_finish(task)) {
    PlanPlayer player(task, plan, 0);
    for (std::optional point = player.start(); point; point = player.after(*point)) {
      states_.push_back(point->state);
      has_floor_ = has_floor_ || point->state.motion.on_floor;
      if (point->segment == stuck) break;
    }
  }

  /// No `expect` line lies inside it, unless it leads to the finish.
  [[nodiscard]] std::optional<Gap> gap(const Attempt& attempt) const {
    if (attempt.ahead == kAll && !may_finish_ && !continues_ && segments_.back().waypoint)
      return {};
    std::size_t first = states_.size() - 1;
    for (std::size_t found = 0; first > 0 && !has_checks(segments_[first - 1]); --first) {
      if (can_join_after(segments_[first - 1], states_[first].motion) && ++found == attempt.back) {
        break;
      }
    }
    for (std::size_t last = stuck_, found = 0; last + 1 < segments_.size(); ++last) {
      const Segment& segment = segments_[last];
      const bool rejoins = segment.waypoint && can_join_after(segment, *segment.waypoint);
      if (has_checks(segment) || (rejoins && ++found == attempt.ahead)) return Gap{first, last + 1};
    }
    if (!may_finish_ && !segments_.back().waypoint && !has_checks(segments_.back())) return {};
    return Gap{first, segments_.size(), may_finish_};
  }

 private:
  /// Whether two runs can be joined at the end of `segment`.
  [[nodiscard]] bool can_join_after(const Segment& segment, const Motion& motion) const {
    return !segment.optional() && (motion.on_floor || !has_floor_) &&
           !(jump_ && segment.inputs.back().held(*jump_));
  }

  std::span<const Segment> segments_;
  std::optional<std::size_t> jump_;
  std::size_t stuck_;
  bool continues_;
  bool may_finish_;
  bool has_floor_ = false;
  /// As each segment begins.
  std::vector<RunState> states_;
};

/// The recorded run in the gap.
std::vector<solver::KnownHold> known_holds(const Plan& plan, const Gap& gap) {
  std::vector<solver::KnownHold> holds;
  std::optional<Vec2> place;
  for (std::size_t i = 0; i < gap.end; ++i) {
    const Segment& segment = plan.segments[i];
    if (!segment.waypoint) continue;
    if (i >= gap.first && segment.kind == Segment::Kind::kRecorded) {
      holds.push_back({segment.inputs.back(), segment.inputs.size(),
                       place.value_or(segment.waypoint->position)});
    }
    place = segment.waypoint->position;
  }
  return holds;
}

/// The inputs that cross `gap`, or none.
std::vector<Input> search(RepairTask& task, const Plan& plan, const Gap& gap,
                          std::uint64_t budget) {
  const std::vector<Input> prefix = inputs_of(std::span(plan.segments).first(gap.first));
  SolveOptions options{.prefix = prefix};
  const Segment& last = plan.segments[gap.end - 1];
  const RoleColumns& columns = task.goal.columns();
  if (last.required.arrives) {
    options.target = last.waypoint->position - last.waypoint->step;
    options.arrived = [&](Row row) {
      return task.goal.arrival()->is_there(columns.position(row), row);
    };
  } else if (gap.to_finish) {
    if (solver::goals_of(task.cursor.game()).empty()) options.target = plan.finish;
  } else {
    const bool roomy = has_checks(last) && !last.required.place;
    const double radius = plan.stride * (roomy ? kNearAnExpectation : kRejoined);
    if (last.waypoint) options.target = last.waypoint->position;
    options.arrived = [&last, &columns, radius](std::span<const double> row) {
      if (const std::optional<Motion>& waypoint = last.waypoint) {
        const Vec2 offset = columns.position(row) - waypoint->position;
        if (dot(offset, offset) > radius * radius) return false;
        if (waypoint->on_floor && !columns.on_floor(row)) return false;
      }
      return meets({}, row, {.checks = last.required.checks, .kept = last.required.kept});
    };
  }
  const Solution solution =
      solver::find_route(task, options, task.budget.part(budget), known_holds(plan, gap));
  if (!solution.found) return {};
  return {solution.inputs.begin() + std::ssize(prefix), solution.inputs.end()};
}

/// `plan`, with `inputs` in place of the gap.
Plan bridged(const GameInfo& game, Plan plan, const Gap& gap, std::span<const Input> inputs) {
  const auto first = plan.segments.begin() + static_cast<std::ptrdiff_t>(gap.first);
  const auto end = plan.segments.begin() + static_cast<std::ptrdiff_t>(gap.end);
  std::vector<Segment> bridge = split_into_segments(inputs, jump_button(game), {});
  for (Segment& segment : bridge) {
    segment.kind = Segment::Kind::kSearched;
    segment.origin = first->origin;
  }
  bridge.back().required = (end - 1)->required;
  bridge.back().checkpoint = (end - 1)->checkpoint;
  bridge.back().waypoint = gap.to_finish ? std::nullopt : (end - 1)->waypoint;
  // The jump that they asked for went with the gap.
  bridge.back().required.has_jumped = false;
  for (auto segment = end; segment != plan.segments.end() && !segment->presses; ++segment) {
    segment->required.has_jumped = false;
  }
  plan.segments.insert(plan.segments.erase(first, end), bridge.begin(), bridge.end());
  return plan;
}

std::size_t retime_from(RepairTask& task, Plan& plan, std::size_t segment) {
  PlanPlayer player(task, plan, task.budget.left() / 8);
  const PlanPoint point = player.play_to(segment);
  if (point.segment < segment) return 0;
  return player.holds_from(point) ? plan.segments.size()
                                  : retime(player, point, kMostWidenings - 1, plan.segments.size());
}

}  // namespace

std::optional<std::size_t> reroute(RepairTask& task, Plan& plan, std::size_t stuck) {
  const GapFinder gaps(task, plan, stuck);
  for (const Attempt& attempt : kAttempts) {
    const std::optional<Gap> gap = gaps.gap(attempt);
    const std::uint64_t budget = task.budget.left() / attempt.parts;
    if (!gap || budget == 0) continue;
    const std::vector<Input> inputs = search(task, plan, *gap, budget);
    if (inputs.empty()) continue;

    Plan changed = bridged(task.game.info, plan, *gap, inputs);
    const std::size_t reached = retime_from(task, changed, gap->first);
    if (changed.segments.size() - reached > plan.segments.size() - gap->end) continue;
    plan = std::move(changed);
    return reached;
  }
  return std::nullopt;
}

}  // namespace surefoot::repairing
