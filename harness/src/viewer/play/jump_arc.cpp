#include "viewer/play/jump_arc.hpp"

#include <algorithm>
#include <utility>

#include "harness/search/goal.hpp"
#include "surefoot/replays/trace.hpp"
#include "viewer/input/bindings.hpp"

namespace surefoot::viewer {
namespace {

constexpr int kLongestSeconds = 3;
/// A character that is still on the floor after this part of a second isn't going to jump.
constexpr int kWindUpsPerSecond = 4;
/// Without snapshots each arc replays the take, which past this many ticks would drop frames.
constexpr std::size_t kMostTicksReplayed = 3600;

/// `input`, and if it steers neither way, the key for `facing` too.
Input steered(const GameInfo& game, Input input, int facing) {
  Input turned = input;
  for (const Binding& binding : default_bindings(game)) {
    const std::string key = binding.keys.empty() ? "" : binding.keys.front();
    if (key != "Left" && key != "Right" && binding.stick != "Stick x") continue;
    const bool button = binding.tilt == 0;
    if (button ? input.held(binding.control) : input.axes[binding.control] != 0) return input;
    if (key != (facing < 0 ? "Left" : "Right")) continue;
    button ? turned.set_button(binding.control) : turned.set_axis(binding.control, binding.tilt);
  }
  return turned;
}

}  // namespace

const JumpArcs& JumpForecast::update(const std::shared_ptr<Session>& live,
                                     std::span<const Input> inputs, const Pose& pose) {
  if (pose.dead || pose.finished) arcs_ = {};
  if (!pose.on_floor || !pose.feet || pose.dead || pose.finished || !jump_button(game_.info)) {
    return arcs_;
  }
  // Only a second game can be at an earlier tick.
  const bool has_second_game = game_.snapshot_size > 0 && game_.info.independent;
  if (pose.tick < inputs.size() && !has_second_game) return arcs_;
  inputs = inputs.first(pose.tick);
  const Input last = inputs.empty() ? Input{} : inputs.back();

  if (has_second_game) {
    if (!second_game_) second_game_ = start_session(game_, setup_);
    second_game_->step(inputs.subspan(std::exchange(second_game_ticks_, inputs.size())));
  }
  if (game_.snapshot_size > 0) {
    Cursor cursor(game_, has_second_game ? second_game_ : live);
    for (const bool tap : {false, true}) {
      (tap ? arcs_.tap : arcs_.full) = play_jump(cursor, last, pose.facing, tap);
      cursor.go_to(Cursor::kStart);
    }
    cursor.flush();
  } else if (const std::pair start{*pose.feet, pose.facing}; start != last_start_) {
    arcs_ = {};
    const bool at_rest = pose.velocity.value_or(Vec2{}) == Vec2{};
    if (!game_.info.independent || !at_rest || inputs.size() > kMostTicksReplayed) return arcs_;
    last_start_ = start;
    Cursor cursor(game_, setup_);
    cursor.step(inputs);
    arcs_.full = play_jump(cursor, last, pose.facing, false);
  }
  return arcs_;
}

std::vector<Vec2> JumpForecast::play_jump(Cursor& cursor, Input last, int facing, bool tap) const {
  const std::size_t jump = *jump_button(game_.info);
  const auto rate = static_cast<std::size_t>(tick_rate(game_.info, setup_.params));
  Input input = steered(game_.info, last, facing);
  // A jump that is still held must be let go before it can be pressed.
  last.set_button(jump, false);
  if (input.held(jump)) cursor.step({&last, 1});
  input.set_button(jump, !tap);
  std::vector<Input> inputs(kLongestSeconds * rate, input);
  inputs.front().set_button(jump);

  // The arc ends on landing, dying or finishing.
  const Goal goal = Goal::finish_alive(game_.info.roles, cursor.fields());
  std::vector<Predicate> until = goal.conditions();
  until.push_back({find_column(cursor.fields(), game_.info.roles.on_floor).value()});
  const RolloutRows played = cursor.run(inputs, until);

  std::vector<Vec2> path{goal.columns().position(played.start)};
  const std::size_t width = played.start.size();
  bool flew = false;
  for (std::size_t tick = 0; tick * width < played.rows.size(); ++tick) {
    const Row row = played.rows.subspan(tick * width, width);
    path.push_back(goal.columns().position(row));
    flew = flew || !goal.columns().on_floor(row);
    if (!flew && tick * kWindUpsPerSecond > rate) break;
  }
  const bool rose = std::ranges::min(path, {}, &Vec2::y).y < path.front().y;
  return flew && rose ? path : std::vector<Vec2>{};
}

}  // namespace surefoot::viewer
