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
      first_allowed_(press),
      checkpoints_{cursor.mark()} {
  if (const auto on_floor = find_column(cursor.fields(), cursor.type().info.roles.on_floor)) {
    stops_.push_back({*on_floor});
  }
  const auto held = [&](std::size_t index) { return inputs[index].held(button_); };
  while (press + hold_ < inputs.size() && held(press + hold_)) ++hold_;

  // A released tick must part two presses, and what came before `inputs` isn't known.
  while (first_allowed_ > 1 && !held(first_allowed_ - 2)) --first_allowed_;
  if (first_allowed_ == 1 && cursor.tick() == 0) first_allowed_ = 0;

  next_press_ = press + hold_;
  while (next_press_ < inputs.size() && !held(next_press_)) ++next_press_;
  if (next_press_ == inputs.size()) next_press_ = std::numeric_limits<std::size_t>::max();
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
  const std::size_t ticks = std::min(kBatchTicks, press + kLongestFlight - index);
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

Flight JumpProbe::fly(std::size_t press, const Landing* target) {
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
      flight.landing = {index, std::nullopt};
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
        flight.landing = {index, ground};
        break;
      }
    }
    // Whatever happens from here on is the next jump's doing.
    if (state.motion.on_floor && index + 1 >= next_press_) break;
  }
  return flight;
}

std::optional<Margins> JumpProbe::room(const Landing& target, std::size_t reach) {
  const auto works = [&](std::size_t press) { return fly(press, &target).landing.has_value(); };
  if (!works(press_)) return std::nullopt;
  const std::size_t last_allowed = std::min(inputs_.size(), next_press_ - hold_) - 1;
  const std::size_t earliest = std::min(reach, press_ - first_allowed_);
  const std::size_t latest = std::min(reach, last_allowed - press_);
  Margins room;
  while (room.early < earliest && works(press_ - room.early - 1)) ++room.early;
  while (room.late < latest && works(press_ + room.late + 1)) ++room.late;
  return room;
}

}  // namespace surefoot
