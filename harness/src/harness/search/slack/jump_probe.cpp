#include "harness/search/slack/jump_probe.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace surefoot {
namespace {

constexpr std::size_t kCheckpointTicks = 16;
/// Enough for most whole jumps.
constexpr std::size_t kBatchTicks = 64;
/// Longer than any jump buffer. A press that has done nothing by then was swallowed.
constexpr std::size_t kLatestTakeOff = 40;
/// A round body that catches a corner stands a little lower.
constexpr double kSameHeight = 4;

constexpr std::size_t kSettlingTicks = 30;
/// Where each attempt replays the run, only this many ticks to each side are all tried. Beyond them
/// it goes in growing steps, and closes in on the first that fails.
constexpr std::size_t kNearTicks = 6;
constexpr std::size_t kFarStep = 4;

bool same_stretch(const Ground& a, const Ground& b) {
  return a.id ? a.id == b.id : std::abs(a.height - b.height) <= kSameHeight;
}

}  // namespace

JumpProbe::JumpProbe(Cursor& cursor, std::span<const Input> inputs, std::size_t press)
    : cursor_(cursor),
      goal_(Goal::finish_alive(cursor.type().info.roles, cursor.fields())),
      stops_(goal_.conditions()),
      button_(jump_button(cursor.type().info).value_or(0)),
      inputs_(inputs),
      press_(press),
      checkpoints_{cursor.mark()} {
  if (const auto on_floor = find_column(cursor.fields(), cursor.type().info.roles.on_floor)) {
    stops_.push_back({*on_floor});
  }
  find_neighbours();
}

void JumpProbe::measure_other_button(std::size_t button, bool on_floor,
                                     std::span<const std::size_t> kept) {
  button_ = button;
  settled_ = press_ + (on_floor ? kSettlingTicks : 0);
  kept_ = kept;
  find_neighbours();
}

void JumpProbe::find_neighbours() {
  const auto held = [&](std::size_t index) { return inputs_[index].held(button_); };
  hold_ = 0;
  while (press_ + hold_ < inputs_.size() && held(press_ + hold_)) ++hold_;

  // A released tick must part two presses, and what came before `inputs` isn't known.
  first_allowed_ = press_;
  while (first_allowed_ > 1 && !held(first_allowed_ - 2)) --first_allowed_;
  if (first_allowed_ == 1 && cursor_.tick() == 0 && cursor_.prefix().empty()) first_allowed_ = 0;

  next_press_ = press_ + hold_;
  while (next_press_ < inputs_.size() && !held(next_press_)) ++next_press_;
  if (next_press_ == inputs_.size()) next_press_ = std::numeric_limits<std::size_t>::max();
}

Input JumpProbe::without_press(std::size_t index) const {
  Input input = inputs_[std::min(index, inputs_.size() - 1)];
  if (index >= inputs_.size() || (index >= press_ && index < press_ + hold_)) {
    input.set_button(button_, false);
  }
  return input;
}

void JumpProbe::walk(std::size_t from, std::size_t to) {
  std::array<Input, kCheckpointTicks> batch;
  for (std::size_t index = from; index < to; ++index) batch.at(index - from) = without_press(index);
  cursor_.step(std::span(batch).first(to - from));
}

void JumpProbe::walk_to(std::size_t index) {
  const std::size_t checkpoint = index / kCheckpointTicks;
  cursor_.go_to(checkpoints_[std::min(checkpoint, checkpoints_.size() - 1)]);
  while (checkpoints_.size() <= checkpoint) {
    const std::size_t end = checkpoints_.size() * kCheckpointTicks;
    walk(end - kCheckpointTicks, end);
    checkpoints_.push_back(cursor_.mark());
  }
  walk(checkpoint * kCheckpointTicks, index);
}

RolloutRows JumpProbe::play_on(std::size_t index, std::size_t press) {
  std::array<Input, kBatchTicks> batch;
  std::size_t ticks = std::min(kBatchTicks, press + kLongestFlight - index);
  // The ground is asked for at that tick, so a batch must end there.
  if (const std::size_t due = std::max(settled_.value_or(0), press); settled_ && index <= due) {
    ticks = std::min(ticks, due + 1 - index);
  }
  for (std::size_t i = 0; i < ticks; ++i) {
    batch[i] = without_press(index + i);
    if (index + i >= press && index + i < press + hold_) batch[i].set_button(button_);
  }
  return cursor_.run(std::span(batch).first(ticks), stops_);
}

Ground JumpProbe::ground_at(Vec2 position) {
  // Ids are good for one instance only, and without snapshots each attempt has a new one.
  return {cursor_.has_snapshots() ? cursor_.game().ground_id() : std::nullopt, position.y};
}

bool JumpProbe::has_an_effect() {
  const auto play = [&](bool pressed) {
    walk_to(press_);
    std::vector<Input> inputs;
    for (std::size_t i = 0; i < kLatestTakeOff; ++i) {
      inputs.push_back(without_press(press_ + i));
      if (pressed && i < hold_) inputs.back().set_button(button_);
    }
    const std::span<const double> rows = cursor_.run(inputs).rows;
    return std::vector(rows.begin(), rows.end());
  };
  const std::vector<double> with = play(true);
  const std::vector<double> without = play(false);
  if (settled_) return with != without;
  // A jump that is only remembered, in a buffer, has done nothing.
  const std::size_t width = cursor_.fields().size();
  for (std::size_t cell = 0; cell < with.size(); cell += width) {
    const auto position = [&](const std::vector<double>& rows) {
      return goal_.columns().position(std::span(rows).subspan(cell, width));
    };
    if (position(with) != position(without)) return true;
  }
  return false;
}

Flight JumpProbe::settle(std::size_t press, const Landing* target) {
  std::size_t index = std::min(press, press_);
  walk_to(index);
  const std::size_t width = cursor_.fields().size();
  RolloutRows played;
  RunState state;
  Flight flight{.took_off = true};
  for (; index < press + kLongestFlight; ++index, played.rows = played.rows.subspan(width)) {
    if (played.rows.empty()) played = play_on(index, press);
    const Row row = played.rows.first(width);
    if (!goal_.follow(state, row)) break;
    if (!state.finished && (index < std::max(*settled_, press) || !state.motion.on_floor)) continue;
    Landing landing{.index = index, .position = state.motion.position};
    for (const std::size_t column : kept_) landing.kept.push_back(row[column]);
    if (!state.finished) landing.ground = ground_at(landing.position);
    const bool is_same = target == nullptr || state.finished ||
                         (target->ground && same_stretch(*landing.ground, *target->ground) &&
                          landing.kept == target->kept);
    if (is_same) flight.landing = std::move(landing);
    break;
  }
  return flight;
}

Flight JumpProbe::fly(std::size_t press, const Landing* target) {
  if (settled_) return settle(press, target);
  // From a tick earlier, to know the speed that a take-off changes.
  std::size_t index = press > 0 ? press - 1 : 0;
  walk_to(index);
  const std::size_t width = cursor_.fields().size();
  RolloutRows played = play_on(index, press);
  RunState state{motion_at(goal_.columns(), played.start)};
  Flight flight;
  for (; index < press + kLongestFlight; ++index, played.rows = played.rows.subspan(width)) {
    if (played.rows.empty()) played = play_on(index, press);
    if (!goal_.follow(state, played.rows.first(width))) break;
    if (index >= press && state.motion.took_off) flight.took_off = true;
    if (state.finished) {
      flight.landing = {index, std::nullopt, state.motion.position};
      break;
    }
    if (!flight.took_off) {
      if (index + 1 >= std::min(press + kLatestTakeOff, next_press_)) break;
      continue;
    }
    // A landing ends its batch, so the game is in that very state.
    if (state.motion.landed) {
      const Ground ground = ground_at(state.motion.position);
      if (target == nullptr || (target->ground && same_stretch(ground, *target->ground))) {
        flight.landing = {index, ground, state.motion.position};
        break;
      }
    }
    // Whatever happens from here on is the next jump's doing.
    if (state.motion.on_floor && index + 1 >= next_press_) break;
  }
  return flight;
}

std::size_t JumpProbe::margin(const Landing& target, int side, std::size_t most) {
  std::size_t known = 0;
  bool has_failed = false;
  while (known < most) {
    const bool is_far = !cursor_.has_snapshots() && known >= kNearTicks;
    const std::size_t step = has_failed ? (most - known + 1) / 2
                             : is_far   ? std::max(kFarStep, known / 2)
                                        : 1;
    const std::size_t ticks = std::min(most, known + step);
    if (fly(side < 0 ? press_ - ticks : press_ + ticks, &target).landing) {
      known = ticks;
    } else {
      most = ticks - 1;
      has_failed = true;
    }
  }
  return known;
}

std::optional<Margins> JumpProbe::room(const Landing& target, std::size_t reach) {
  if (!fly(press_, &target).landing) return std::nullopt;
  const std::size_t last_allowed = std::min(inputs_.size(), next_press_ - hold_) - 1;
  return Margins{margin(target, -1, std::min(reach, press_ - first_allowed_)),
                 margin(target, 1, std::min(reach, last_allowed - press_))};
}

}  // namespace surefoot
