#include "viewer/play/jump_arc.hpp"

#include <algorithm>

#include "harness/run/role_columns.hpp"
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

const JumpArcs& JumpForecast::update(Instance& live, std::span<const Input> inputs,
                                     const Pose& pose) {
  if (pose.dead || pose.finished) arcs_ = {};
  if (!pose.on_floor || !pose.feet || pose.dead || pose.finished || !jump_button(game_.info)) {
    return arcs_;
  }
  // Only a twin can be at an earlier tick.
  const bool has_twin = game_.snapshot_size > 0 && game_.info.independent;
  if (pose.tick < inputs.size() && !has_twin) return arcs_;
  inputs = inputs.first(pose.tick);
  const Input last = inputs.empty() ? Input{} : inputs.back();

  if (game_.snapshot_size > 0) {
    if (has_twin) {
      if (!twin_) twin_ = game_.start(setup_);
      twin_->step(inputs.subspan(twin_ticks_));
      twin_ticks_ = inputs.size();
    }
    Instance& game = twin_ ? *twin_ : live;
    game.save(0);
    for (const bool tap : {false, true}) {
      (tap ? arcs_.tap : arcs_.full) = play_jump(game, last, pose.facing, tap);
      game.restore(0);
    }
  } else if (const std::pair stand{*pose.feet, pose.facing}; stand != stand_) {
    arcs_ = {};
    const bool at_rest = pose.velocity.value_or(Vec2{}) == Vec2{};
    if (!game_.info.independent || !at_rest || inputs.size() > kMostTicksReplayed) return arcs_;
    stand_ = stand;
    const std::unique_ptr<Instance> game = game_.start(setup_);
    game->step(inputs);
    arcs_.full = play_jump(*game, last, pose.facing, false);
  }
  return arcs_;
}

std::vector<Vec2> JumpForecast::play_jump(Instance& game, Input last, int facing, bool tap) const {
  const std::size_t jump = *jump_button(game_.info);
  const RoleColumns columns(game_.info.roles, game.fields());
  std::vector<double> row(game.fields().size());
  Input input = steered(game_.info, last, facing);
  // A jump that is still held must be let go before it can be pressed.
  last.set_button(jump, false);
  if (input.held(jump)) game.step({&last, 1});
  game.observe(row);

  std::vector<Vec2> path{columns.position(row)};
  const int rate = tick_rate(game_.info, setup_.params);
  bool flew = false;
  for (int tick = 0; tick < kLongestSeconds * rate; ++tick) {
    input.set_button(jump, !tap || tick == 0);
    game.run({&input, 1}, row);
    path.push_back(columns.position(row));
    if (!columns.on_floor(row)) flew = true;
    const bool over = columns.on_floor(row) && (flew || tick * kWindUpsPerSecond > rate);
    if (over || columns.dead(row) || columns.finished(row)) break;
  }
  const bool rose = std::ranges::min(path, {}, &Vec2::y).y < path.front().y;
  return flew && rose ? path : std::vector<Vec2>{};
}

}  // namespace surefoot::viewer
