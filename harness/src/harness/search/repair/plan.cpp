#include "harness/search/repair/plan.hpp"

#include <algorithm>
#include <cmath>

#include "harness/run/compare/predicate.hpp"
#include "harness/search/repair/checkpoints.hpp"

namespace surefoot::repairing {
namespace {

/// A tilt held this long was meant; shorter ones are a stick on its way.
constexpr std::size_t kSteadyTicks = 4;
/// How much later than in the recorded run a jump may take off, and an `eventually` come true.
constexpr std::size_t kTakeOffGrace = 12;
constexpr std::size_t kEventGrace = 90;
/// In strides: how near a run with no finish must keep to where the recorded one stood, and to its
/// end.
constexpr double kNearTheRoute = 12;
constexpr double kNearTheEnd = 4;
constexpr double kNearACheckpoint = 2;

int side_of(std::int16_t tilt) { return tilt / (kAxisScale / 4) == 0 ? 0 : tilt / std::abs(tilt); }

bool differ_clearly(const Input& a, const Input& b) {
  return a.buttons != b.buttons || !std::ranges::equal(a.axes, b.axes, {}, side_of, side_of);
}

std::vector<RunState> follow_trace(const Goal& goal, const Trace& trace) {
  std::vector<RunState> path{goal.start(trace.row(0))};
  for (std::size_t tick = 1; tick < trace.rows(); ++tick) {
    RunState state = path.back();
    if (!goal.follow(state, trace.row(tick))) break;
    path.push_back(state);
  }
  return path;
}

/// The recorded run, tick by tick. Empty if it is no guide, because it missed the intent too.
std::vector<RunState> recorded_path(const GameInfo& game, std::span<const Expectation> intent,
                                    const Trace& today, const Trace* recorded) {
  if (recorded == nullptr || recorded->rows() != today.rows()) return {};
  if (!find_column(recorded->fields, game.roles.x)) return {};
  // The intent may speak of fields that are newer than the recording.
  if (recorded->fields != today.fields) intent = {};
  const Goal goal(game.roles, recorded->fields, intent);
  std::vector<RunState> path = follow_trace(goal, *recorded);
  if (path.size() < today.rows() || path.back().met != goal.all_met()) path.clear();
  return path;
}

double stride_of(std::span<const RunState> path) {
  std::vector<double> steps;
  for (const RunState& state : path) {
    const double step = std::sqrt(dot(state.motion.step, state.motion.step));
    if (step > 0 && std::isfinite(step)) steps.push_back(step);
  }
  if (steps.empty()) return 1;
  const auto brisk = steps.begin() + static_cast<std::ptrdiff_t>(steps.size() * 3 / 4);
  std::nth_element(steps.begin(), brisk, steps.end());
  return *brisk;
}

/// Each press that took off in `path` must do so again. Past the path's last take-off, so must
/// every press, if `beyond`.
void require_take_offs(std::span<Segment> segments, std::span<const RunState> path, bool beyond) {
  std::vector<std::size_t> take_offs;
  for (std::size_t tick = 0; tick < path.size(); ++tick) {
    if (path[tick].motion.took_off) take_offs.push_back(tick);
  }
  for (auto press = std::ranges::find(segments, true, &Segment::presses);
       press != segments.end();) {
    const auto next = std::ranges::find(press + 1, segments.end(), true, &Segment::presses);
    const auto found = std::ranges::upper_bound(take_offs, press->origin);
    const std::size_t end = end_of(*(next - 1));
    if (found == take_offs.end() ? beyond && !path.back().finished : *found <= end) {
      const std::size_t due = (found == take_offs.end() ? press->origin : *found) + kTakeOffGrace;
      for (auto segment = press; segment != next; ++segment) {
        segment->required.has_jumped = end_of(*segment) >= std::min(due, end);
      }
    }
    press = next;
  }
}

void add_waypoints(std::span<Segment> segments, std::span<const RunState> path) {
  for (Segment& segment : segments) {
    const std::size_t end = end_of(segment);
    segment.waypoint = path[end].motion;
    for (std::size_t tick = segment.origin + 1; tick <= end; ++tick) {
      if (path[tick].motion.on_floor) segment.foothold = path[tick].motion.position;
    }
    segment.required.met = path[end - std::min(end, kEventGrace)].met;
  }
}

/// Where no goal proves that a run got through, it could stay alive by staying behind.
void pin_to_route(std::span<Segment> segments, std::span<const RunState> path, double stride) {
  for (Segment& segment : segments) {
    const Motion& recorded = path[end_of(segment)].motion;
    const bool last = &segment == &segments.back();
    if (!recorded.on_floor && !last) continue;
    segment.required.place = recorded.position;
    segment.required.radius = stride * (last ? kNearTheEnd : kNearTheRoute);
    segment.required.on_floor = last && recorded.on_floor;
  }
}

bool passes_checks(std::span<const Expectation> intent, const Trace& trace) {
  return std::ranges::all_of(intent, [&](const Expectation& it) {
    return it.when != When::kNow || it.tick == 0 || it.tick >= trace.rows() ||
           holds(bind_condition(it, trace.fields), trace.row(it.tick));
  });
}

std::vector<Segment> with_optional_segments(std::vector<Segment> recorded,
                                            std::optional<std::size_t> jump,
                                            std::span<const std::size_t> pauses) {
  const std::uint32_t jump_bit = jump ? 1U << *jump : 0;
  std::vector<Segment> segments;
  for (Segment& segment : recorded) {
    const Input before = segments.empty() ? Input{} : segments.back().inputs.back();
    // Letting go of the jump button for a pause would make two presses of one.
    const Input idle{.buttons = before.buttons & jump_bit};
    if (std::ranges::binary_search(pauses, segment.origin) && segment.inputs.front() != idle) {
      segments.push_back(
          {.kind = Segment::Kind::kWait, .inputs = {idle}, .origin = segment.origin});
    }
    Input steering = segment.inputs.front();
    steering.buttons &= ~jump_bit;
    if (segment.presses && (segment.origin == 0 || differ_clearly(steering, before))) {
      segments.push_back(
          {.kind = Segment::Kind::kRunUp, .inputs = {steering}, .origin = segment.origin});
    }
    segments.push_back(std::move(segment));
  }
  return segments;
}

/// The start, and each landing.
std::vector<std::size_t> places_to_pause(std::span<const RunState> path) {
  std::vector<std::size_t> ticks{0};
  for (std::size_t tick = 1; tick < path.size(); ++tick) {
    if (path[tick].motion.landed) ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace

bool meets(const RunState& state, Row row, const Requirements& required) {
  if ((state.met & required.met) != required.met) return false;
  if (required.arrives && !state.arrived) return false;
  if (!state.finished) {
    if (required.has_jumped && !state.has_jumped) return false;
    if (required.on_floor && !state.motion.on_floor) return false;
    const Vec2 offset = required.place ? state.motion.position - *required.place : Vec2{};
    if (dot(offset, offset) > required.radius * required.radius) return false;
  }
  const auto passes = [&](const Predicate& check) { return holds(check, row); };
  return std::ranges::all_of(required.checks, passes) && std::ranges::all_of(required.kept, passes);
}

void rejoin_at(Segment& segment, double stride) {
  segment.required.place = segment.waypoint->position;
  segment.required.radius = stride * kNearACheckpoint;
  segment.required.on_floor = segment.waypoint->on_floor;
}

Repair render(std::span<const Segment> segments) {
  Repair repair{.inputs = inputs_of(segments)};
  for (const Segment& segment : segments) {
    const std::size_t last =
        segment.kind == Segment::Kind::kRecorded ? segment.inputs.size() - 1 : 0;
    for (std::size_t i = 0; i < segment.length; ++i) {
      repair.origins.push_back(segment.origin + std::min(i, last));
    }
  }
  return repair;
}

void append_inputs(std::vector<Input>& inputs, const Segment& segment, std::size_t length) {
  const auto own = std::span(segment.inputs).first(std::min(length, segment.inputs.size()));
  inputs.insert(inputs.end(), own.begin(), own.end());
  inputs.insert(inputs.end(), length - own.size(), segment.inputs.back());
}

std::vector<Input> inputs_of(std::span<const Segment> segments) {
  std::vector<Input> inputs;
  for (const Segment& segment : segments) append_inputs(inputs, segment, segment.length);
  return inputs;
}

std::vector<Segment> split_into_segments(std::span<const Input> inputs,
                                         std::optional<std::size_t> jump_button,
                                         std::span<const std::size_t> cuts) {
  const auto jumps = [&](const Input& input) { return jump_button && input.held(*jump_button); };
  std::vector<Segment> segments;
  std::size_t steady = 0;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Input& input = inputs[index];
    const Input before = index > 0 ? inputs[index - 1] : Input{};
    if (index == 0 || differ_clearly(input, before) ||
        (input != before && steady >= kSteadyTicks) || std::ranges::binary_search(cuts, index)) {
      segments.push_back(
          {.origin = index, .shortest = 1, .presses = jumps(input) && !jumps(before)});
    }
    steady = input == before ? steady + 1 : 1;
    segments.back().inputs.push_back(input);
    ++segments.back().length;
  }
  return segments;
}

Plan make_plan(const GameInfo& game, std::span<const Input> inputs,
               std::span<const Expectation> intent, const Trace& today,
               const RepairOptions& options, std::uint64_t period) {
  const Trace* const recorded = options.recorded;
  const std::vector<Expectation> old_intent = with_scope(
      intent, game.roles, options.recorded_setup ? options.recorded_setup->params : Params{});
  const Goal goal(game.roles, today.fields, intent);
  std::vector<RunState> path = recorded_path(game, old_intent, today, recorded);
  const bool guided = !path.empty();
  if (!guided) path = follow_trace(goal, today);

  const auto pauses = period > 0 ? places_to_pause(path) : std::vector<std::size_t>{};
  std::vector<std::size_t> cuts = pauses;
  for (const Expectation& expectation : intent) {
    if (expectation.when == When::kNow) cuts.push_back(expectation.tick);
  }
  const double stride = stride_of(path);
  std::vector<Checkpoint> checkpoints;
  if (guided)
    checkpoints =
        find_checkpoints(game.roles, *recorded, path, today.fields, stride, options.checkpoints);
  for (const Checkpoint& checkpoint : checkpoints) cuts.push_back(checkpoint.tick);
  std::ranges::sort(cuts);
  std::vector<Segment> segments = split_into_segments(inputs, jump_button(game), cuts);
  if (segments.empty()) return {};

  for (const Expectation& expectation : intent) {
    const auto segment = std::ranges::lower_bound(segments, expectation.tick, {}, end_of);
    if (expectation.when != When::kNow || expectation.tick == 0 || segment == segments.end())
      continue;
    segment->required.checks.push_back(bind_condition(expectation, today.fields));
  }
  // Without a recording, a press may as well mean nothing in a game where nothing ever takes off.
  const bool ever_jumps = path.back().has_jumped;
  if (!game.roles.on_floor.empty()) require_take_offs(segments, path, !guided && ever_jumps);
  bool anchored = std::ranges::any_of(intent, [&](const Expectation& expectation) {
    return asks_for(expectation, game.roles.finished, true);
  });
  if (guided) add_waypoints(segments, path);
  // A recording that misses an `expect` line went to the wrong place.
  if (guided && !path.back().finished &&
      (recorded->fields != today.fields || passes_checks(old_intent, *recorded))) {
    pin_to_route(segments, path, stride);
    anchored = true;
  }
  for (Checkpoint& checkpoint : checkpoints) {
    Segment& segment = *std::ranges::lower_bound(segments, checkpoint.tick, {}, end_of);
    if (checkpoint.kind == Checkpoint::Kind::kStated) rejoin_at(segment, stride);
    segment.checkpoint = std::move(checkpoint);
  }
  segments.back().required.met = goal.all_met();
  const auto finish = std::ranges::find(path, true, &RunState::finished);
  const bool finishes = guided && finish != path.begin() && finish != path.end();
  return {with_optional_segments(std::move(segments), jump_button(game), pauses),
          stride,
          period,
          anchored,
          guided,
          false,
          finishes ? std::optional((finish - 1)->motion.position) : std::nullopt};
}

}  // namespace surefoot::repairing
