#include "harness/search/explore/tactics.hpp"

#include <algorithm>

namespace surefoot::mapping {
namespace {

// Lengths of time are in shortest holds.
constexpr std::size_t kJumpHolds = 7;
constexpr std::size_t kLongestRunUp = 4;
constexpr std::size_t kRandomHolds = 10;

constexpr std::size_t kWaitPercent = 6;
constexpr std::size_t kJumpPercent = 50;
constexpr std::size_t kSameWayPercent = 50;
constexpr std::size_t kShortHopPercent = 25;
constexpr std::size_t kSecondPressPercent = 30;
constexpr std::size_t kSteerPercent = 40;

}  // namespace

Tactics::Tactics(const solver::RouteProblem& problem, std::uint64_t seed)
    : moves_(problem.moves),
      hold_(problem.shortest_hold),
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

std::vector<Input> Tactics::any(Input held, bool may_wait) {
  const bool waits = may_wait && period_ > 0 && random_.chance(kWaitPercent);
  std::vector<Input> inputs =
      jump_ && random_.chance(kJumpPercent) ? varied_jump(held) : random_holds(held);
  if (waits) inputs.insert(inputs.begin(), random_.below(period_), Input{});
  return inputs;
}

}  // namespace surefoot::mapping
