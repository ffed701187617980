#include "harness/repair/plan.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::repairing {
namespace {

/// A tilt held this long was meant; shorter ones are a stick on its way.
constexpr std::size_t kSteadyTicks = 4;
/// How much later than in the recorded run a jump may take off, and an `eventually` come true.
constexpr std::size_t kTakeOffGrace = 12;
constexpr std::size_t kEventGrace = 90;
/// In strides: how near a run with no finish must keep to its footholds, and to its end.
constexpr double kNearAFoothold = 12;
constexpr double kNearTheEnd = 4;

int side_of(std::int16_t tilt) { return tilt / (kAxisScale / 4) == 0 ? 0 : tilt / std::abs(tilt); }

bool differ_clearly(const Input& a, const Input& b) {
  return a.buttons != b.buttons || !std::ranges::equal(a.axes, b.axes, {}, side_of, side_of);
}

std::vector<Standing> follow_trace(const Referee& referee, const Trace& trace) {
  std::vector<Standing> path{referee.start(trace.row(0))};
  for (std::size_t tick = 1; tick < trace.rows(); ++tick) {
    Standing standing = path.back();
    if (!referee.follow(standing, trace.row(tick))) break;
    path.push_back(standing);
  }
  return path;
}

/// The recorded run, tick by tick. Empty if it is no guide, because it missed the intent too.
std::vector<Standing> recorded_path(const GameInfo& game, std::span<const Expectation> intent,
                                    const Trace& today, const Trace* recorded) {
  if (recorded == nullptr || recorded->rows() != today.rows()) return {};
  if (!find_column(recorded->fields, game.roles.x)) return {};
  // The intent may speak of fields that are newer than the recording.
  if (recorded->fields != today.fields) intent = {};
  const Referee referee(game.roles, recorded->fields, intent);
  std::vector<Standing> path = follow_trace(referee, *recorded);
  if (path.size() < today.rows() || path.back().met != referee.all_met()) path.clear();
  return path;
}

double stride_of(std::span<const Standing> path) {
  std::vector<double> steps;
  for (const Standing& standing : path) {
    const double step = std::sqrt(dot(standing.motion.step, standing.motion.step));
    if (step > 0 && std::isfinite(step)) steps.push_back(step);
  }
  if (steps.empty()) return 1;
  const auto brisk = steps.begin() + static_cast<std::ptrdiff_t>(steps.size() * 3 / 4);
  std::nth_element(steps.begin(), brisk, steps.end());
  return *brisk;
}

std::size_t end_of(const Phrase& phrase) { return phrase.origin + phrase.first_length(); }

/// Each press that took off in `path` must do so again. Past the path's last take-off, so must
/// every press, if `beyond`.
void demand_take_offs(std::span<Phrase> phrases, std::span<const Standing> path, bool beyond) {
  std::vector<std::size_t> take_offs;
  for (std::size_t tick = 0; tick < path.size(); ++tick) {
    if (path[tick].motion.took_off) take_offs.push_back(tick);
  }
  for (auto press = std::ranges::find(phrases, true, &Phrase::presses); press != phrases.end();) {
    const auto next = std::ranges::find(press + 1, phrases.end(), true, &Phrase::presses);
    const auto found = std::ranges::upper_bound(take_offs, press->origin);
    const std::size_t end = end_of(*(next - 1));
    if (found == take_offs.end() ? beyond && !path.back().finished : *found <= end) {
      const std::size_t due = (found == take_offs.end() ? press->origin : *found) + kTakeOffGrace;
      for (auto phrase = press; phrase != next; ++phrase) {
        phrase->demands.has_jumped = end_of(*phrase) >= std::min(due, end);
      }
    }
    press = next;
  }
}

void follow_route(std::span<Phrase> phrases, std::span<const Standing> path) {
  for (Phrase& phrase : phrases) {
    const std::size_t end = end_of(phrase);
    phrase.waypoint = path[end].motion;
    phrase.demands.met = path[end - std::min(end, kEventGrace)].met;
  }
}

/// Where no goal proves that a run got through, it could stay alive by staying behind.
void pin_to_route(std::span<Phrase> phrases, std::span<const Standing> path, double stride) {
  for (Phrase& phrase : phrases) {
    const Motion& recorded = path[end_of(phrase)].motion;
    const bool last = &phrase == &phrases.back();
    if (!recorded.on_floor && !last) continue;
    phrase.demands.place = recorded.position;
    phrase.demands.radius = stride * (last ? kNearTheEnd : kNearAFoothold);
    phrase.demands.on_floor = last && recorded.on_floor;
  }
}

bool passes_checks(std::span<const Phrase> phrases, const Trace& trace) {
  return std::ranges::all_of(phrases, [&](const Phrase& phrase) {
    return meets({}, trace.row(end_of(phrase)), {.checks = phrase.demands.checks});
  });
}

std::vector<Phrase> with_optional_phrases(std::vector<Phrase> recorded,
                                          std::optional<std::size_t> jump,
                                          std::span<const std::size_t> pauses) {
  const std::uint32_t jump_bit = jump ? 1U << *jump : 0;
  std::vector<Phrase> phrases;
  for (Phrase& phrase : recorded) {
    const Input before = phrases.empty() ? Input{} : phrases.back().inputs.back();
    // Letting go of the jump button for a pause would make two presses of one.
    const Input idle{.buttons = before.buttons & jump_bit};
    if (std::ranges::binary_search(pauses, phrase.origin) && phrase.inputs.front() != idle) {
      phrases.push_back({.kind = Phrase::Kind::kWait, .inputs = {idle}, .origin = phrase.origin});
    }
    Input steering = phrase.inputs.front();
    steering.buttons &= ~jump_bit;
    if (phrase.presses && (phrase.origin == 0 || differ_clearly(steering, before))) {
      phrases.push_back(
          {.kind = Phrase::Kind::kRunUp, .inputs = {steering}, .origin = phrase.origin});
    }
    phrases.push_back(std::move(phrase));
  }
  return phrases;
}

/// The start, and each landing.
std::vector<std::size_t> places_to_pause(std::span<const Standing> path) {
  std::vector<std::size_t> ticks{0};
  for (std::size_t tick = 1; tick < path.size(); ++tick) {
    if (path[tick].motion.landed) ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace

Repair render(std::span<const Phrase> phrases) {
  Repair repair{.inputs = inputs_of(phrases)};
  for (const Phrase& phrase : phrases) {
    const std::size_t last = phrase.kind == Phrase::Kind::kRecorded ? phrase.inputs.size() - 1 : 0;
    for (std::size_t i = 0; i < phrase.length; ++i) {
      repair.origins.push_back(phrase.origin + std::min(i, last));
    }
  }
  return repair;
}

void append_inputs(std::vector<Input>& inputs, const Phrase& phrase, std::size_t length) {
  const auto own = std::span(phrase.inputs).first(std::min(length, phrase.inputs.size()));
  inputs.insert(inputs.end(), own.begin(), own.end());
  inputs.insert(inputs.end(), length - own.size(), phrase.inputs.back());
}

std::vector<Input> inputs_of(std::span<const Phrase> phrases) {
  std::vector<Input> inputs;
  for (const Phrase& phrase : phrases) append_inputs(inputs, phrase, phrase.length);
  return inputs;
}

std::vector<Phrase> split_into_phrases(std::span<const Input> inputs,
                                       std::optional<std::size_t> jump_button,
                                       std::span<const std::size_t> cuts) {
  const auto jumps = [&](const Input& input) { return jump_button && input.held(*jump_button); };
  std::vector<Phrase> phrases;
  std::size_t steady = 0;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Input& input = inputs[index];
    const Input before = index > 0 ? inputs[index - 1] : Input{};
    if (index == 0 || differ_clearly(input, before) ||
        (input != before && steady >= kSteadyTicks) || std::ranges::binary_search(cuts, index)) {
      phrases.push_back(
          {.origin = index, .shortest = 1, .presses = jumps(input) && !jumps(before)});
    }
    steady = input == before ? steady + 1 : 1;
    phrases.back().inputs.push_back(input);
    ++phrases.back().length;
  }
  return phrases;
}

Plan make_plan(const GameInfo& game, std::span<const Input> inputs,
               std::span<const Expectation> intent, const Trace& today, const Trace* recorded,
               std::uint64_t period) {
  const Referee referee(game.roles, today.fields, intent);
  std::vector<Standing> path = recorded_path(game, intent, today, recorded);
  const bool guided = !path.empty();
  if (!guided) path = follow_trace(referee, today);

  const auto pauses = period > 0 ? places_to_pause(path) : std::vector<std::size_t>{};
  std::vector<std::size_t> cuts = pauses;
  for (const Expectation& expectation : intent) {
    if (expectation.when == When::kNow) cuts.push_back(expectation.tick);
  }
  std::ranges::sort(cuts);
  std::vector<Phrase> phrases = split_into_phrases(inputs, jump_button(game), cuts);
  if (phrases.empty()) return {};

  for (const Expectation& expectation : intent) {
    const auto phrase = std::ranges::lower_bound(phrases, expectation.tick, {}, end_of);
    if (expectation.when != When::kNow || expectation.tick == 0 || phrase == phrases.end())
      continue;
    phrase->demands.checks.push_back(
        bind_condition(expectation.condition, today.fields, expectation.place));
  }
  // Without a recording, a press may as well mean nothing in a game where nothing ever takes off.
  const bool ever_jumps = path.back().has_jumped;
  if (!game.roles.on_floor.empty()) demand_take_offs(phrases, path, !guided && ever_jumps);
  const double stride = stride_of(path);
  bool anchored = std::ranges::any_of(intent, [&](const Expectation& expectation) {
    return asks_for(expectation, game.roles.finished, true);
  });
  if (guided) follow_route(phrases, path);
  // A recording that misses an `expect` line went to the wrong place.
  if (guided && !path.back().finished &&
      (recorded->fields != today.fields || passes_checks(phrases, *recorded))) {
    pin_to_route(phrases, path, stride);
    anchored = true;
  }
  phrases.back().demands.met = referee.all_met();
  return {with_optional_phrases(std::move(phrases), jump_button(game), pauses), stride, period,
          anchored};
}

}  // namespace surefoot::repairing
