#include "harness/search/explore/tactics.hpp"

#include <algorithm>

namespace surefoot::mapping {
namespace {

// Lengths of time are in shortest holds.
constexpr std::size_t kJumpHolds = 7;
constexpr std::size_t kLongestRunUp = 4;
constexpr std::size_t kRandomHolds = 10;
/// Where the cycle is longer, waits get rarer as they get longer.
constexpr std::size_t kLongCycle = 300;

constexpr std::size_t kWaitPercent = 6;
constexpr std::size_t kRunUpPercent = 20;
constexpr std::size_t kJumpPercent = 50;
constexpr std::size_t kSameWayPercent = 50;
constexpr std::size_t kShortHopPercent = 25;
constexpr std::size_t kSecondPressPercent = 30;
constexpr std::size_t kTiltPercent = 60;
constexpr std::size_t kSteerPercent = 40;

}  // namespace

Tactics::Tactics(const solver::RouteProblem& problem, std::uint64_t seed)
    : moves_(problem.moves),
      hold_(problem.shortest_hold),
      axes_(problem.search.game.info.axes.size()),
      period_(problem.hints.period),
      jump_(jump_button(problem.search.game.info)),
      random_(seed) {}

Input Tactics::with_jump(Input input, bool pressed) const {
  if (jump_) input.set_button(*jump_, pressed);
  return input;
}

std::vector<Input> Tactics::full_jump(Input held, std::size_t delay) const {
  const bool must_let_go = jump_ && held.held(*jump_);
  std::vector inputs(std::max<std::size_t>(delay, must_let_go ? 1 : 0), with_jump(held, false));
  inputs.resize(inputs.size() + kJumpHolds * hold_, with_jump(held, true));
  return inputs;
}

std::vector<Input> Tactics::varied_jump(Input held) {
  const Input way = random_.chance(kSameWayPercent) ? held : any_move();
  const std::size_t delay = 1 + random_.below(kLongestRunUp * hold_);
  std::vector<Input> inputs = full_jump(way, delay);
  const auto in_flight = [&] { return delay + 1 + random_.below(inputs.size() - delay - 1); };
  if (random_.chance(kSecondPressPercent)) {
    inputs.resize(inputs.size() + random_.below(kJumpHolds * hold_), inputs.back());
    inputs.resize(in_flight());
    const std::vector<Input> second = full_jump(inputs.back(), 0);
    inputs.insert(inputs.end(), second.begin(), second.end());
  } else if (random_.chance(kShortHopPercent)) {
    for (Input& input : std::span(inputs).subspan(in_flight())) input = with_jump(input, false);
  }
  if (random_.chance(kSteerPercent)) {
    const Input turned = any_move();
    for (Input& input : std::span(inputs).subspan(in_flight())) {
      input = with_jump(turned, jump_ && input.held(*jump_));
    }
  }
  return inputs;
}

std::vector<Input> Tactics::random_holds(Input held) {
  std::vector<Input> inputs;
  // Short holds get through tight spots, and long ones gather speed.
  const std::size_t longest = hold_ << random_.below(5);
  for (std::size_t move = moves_.closest_to(held); inputs.size() < kRandomHolds * hold_;) {
    move = moves_.after(move, random_);
    inputs.resize(inputs.size() + 1 + random_.below(longest), moves_[move]);
  }
  return inputs;
}

// A run covers several pixels a tick, so the longest jump needs the right fraction of one at the
// ledge. A stumble before the run shifts that.
std::vector<Input> Tactics::run_up(Input held) {
  Input stumble = with_jump(any_move(), false);
  if (axes_ > 0 && random_.chance(kTiltPercent)) {
    stumble = {};
    stumble.set_axis(random_.below(axes_), static_cast<double>(random_.below(19)) / 10 - 0.9);
  }
  std::vector inputs(1 + random_.below(hold_), stumble);
  const Input way = random_.chance(kSameWayPercent) ? held : any_move();
  inputs.resize(inputs.size() + kJumpHolds * hold_, with_jump(way, false));
  return inputs;
}

std::vector<Input> Tactics::any(Input held, bool is_standing) {
  if (is_standing && jump_ && random_.chance(kRunUpPercent)) return run_up(held);
  std::vector<Input> inputs =
      jump_ && random_.chance(kJumpPercent) ? varied_jump(held) : random_holds(held);
  if (is_standing && period_ > 0 && random_.chance(kWaitPercent) &&
      random_.below(period_) < kLongCycle * hold_) {
    inputs.insert(inputs.begin(), random_.below(period_), Input{});
  }
  return inputs;
}

}  // namespace surefoot::mapping
