#include "sim/hints.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {
namespace {

constexpr double kLongestPeriod = 1e6;

constexpr std::uint32_t bit(Simulator::Button button) { return 1U << button; }

std::vector<std::uint32_t> besides_steering(const LevelGeometry& geometry, const Rules& rules) {
  if (rules.controller == Controller::kTopDown) {
    return {0, bit(Simulator::kUp), bit(Simulator::kDown)};
  }
  std::vector<std::uint32_t> held{0, bit(Simulator::kJump)};
  if (geometry.has_ladders()) {
    // Up with jump catches a ladder without cutting the jump short.
    held.insert(held.end(), {bit(Simulator::kUp), bit(Simulator::kDown),
                             bit(Simulator::kUp) | bit(Simulator::kJump)});
  }
  if (geometry.scenery().has_one_ways()) {
    held.push_back(bit(Simulator::kDown) | bit(Simulator::kJump));
  }
  return held;
}

}  // namespace

SearchHints hints_for(const LevelGeometry& geometry, const Rules& rules) {
  SearchHints hints{.goals = geometry.goals()};
  std::vector<std::uint32_t> others = besides_steering(geometry, rules);
  if (!geometry.breakables().empty()) others.push_back(bit(Simulator::kAttack));
  for (const std::uint32_t other : others) {
    for (const std::uint32_t steering : {0U, bit(Simulator::kLeft), bit(Simulator::kRight)}) {
      hints.moves.push_back({.buttons = other | steering});
    }
  }
  for (const LevelGeometry::Platform& platform : geometry.platforms()) {
    const double ticks = std::min(platform.route.period(), kLongestPeriod);
    hints.period = std::max(hints.period, static_cast<std::uint64_t>(std::ceil(ticks)));
  }
  return hints;
}

}  // namespace surefoot
