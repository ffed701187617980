#include "harness/search/solve/moves.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "harness/run/role_columns.hpp"

namespace surefoot::solver {
namespace {

constexpr std::size_t kNeighbourPercent = 65;
constexpr std::size_t kJumpWeight = 3;

std::vector<Input> up_to_two_controls(const GameInfo& game) {
  std::vector<Input> moves{Input{}};
  const auto add_control = [&](std::size_t earlier_moves, auto press) {
    for (std::size_t i = 0; i < earlier_moves; ++i) {
      Input move = moves[i];
      if (controls_between(move, {}) == 2) continue;
      press(move);
      moves.push_back(move);
    }
  };
  for (std::size_t button = 0; button < game.buttons.size(); ++button) {
    add_control(moves.size(), [&](Input& move) { move.set_button(button); });
  }
  for (std::size_t axis = 0; axis < game.axes.size(); ++axis) {
    const std::size_t untilted = moves.size();
    for (const double tilt : {-1.0, 1.0}) {
      add_control(untilted, [&](Input& move) { move.set_axis(axis, tilt); });
    }
  }
  return moves;
}

}  // namespace

int controls_between(Input a, Input b) {
  int count = std::popcount(a.buttons ^ b.buttons);
  for (std::size_t axis = 0; axis < kMaxAxes; ++axis) count += a.axes[axis] != b.axes[axis] ? 1 : 0;
  return count;
}

Moves::Moves(const GameInfo& game, std::vector<Input> hinted, std::span<const KnownHold> known)
    : inputs_(hinted.empty() ? up_to_two_controls(game) : std::move(hinted)) {
  // A run may need three buttons at once, as for a diagonal dash.
  for (const auto& [input, ticks, place] : known) {
    const bool is_digital =
        std::ranges::all_of(input.axes, [](std::int16_t tilt) { return tilt % kAxisScale == 0; });
    if (is_digital && std::ranges::count(inputs_, input) == 0) inputs_.push_back(input);
  }
  const std::optional<std::size_t> jump = jump_button(game);
  for (const Input& from : inputs_) {
    std::vector<std::size_t>& near = neighbours_.emplace_back();
    for (std::size_t to = 0; to < inputs_.size(); ++to) {
      if (controls_between(from, inputs_[to]) != 1) continue;
      const bool jumps = jump && from.held(*jump) != inputs_[to].held(*jump);
      near.insert(near.end(), jumps ? kJumpWeight : 1, to);
    }
  }
}

std::size_t Moves::closest_to(Input input) const {
  const auto closer = [&](Input a, Input b) {
    return controls_between(a, input) < controls_between(b, input);
  };
  return std::min_element(inputs_.begin(), inputs_.end(), closer) - inputs_.begin();
}

std::size_t Moves::after(std::size_t move, Random& random) const {
  const std::vector<std::size_t>& near = neighbours_[move];
  if (near.empty() || !random.chance(kNeighbourPercent)) return random.below(inputs_.size());
  return near[random.below(near.size())];
}

}  // namespace surefoot::solver
