#include "harness/search/solve/archive.hpp"

#include <algorithm>

#include "harness/search/state_key.hpp"

namespace surefoot::solver {
namespace {

/// In pixels, and in pixels for each shortest hold.
constexpr double kCoarsestCell = 16;
constexpr int kFinest = 5;
/// Cells are exhausted once there have been this many turns for each.
constexpr std::uint64_t kTurnsPerCell = 6;
/// The side of the squares by which turns are shared out, in pixels.
constexpr double kPlaceSize = 32;
/// In pixels: a place gets one more turn than another for each such step that it is nearer the
/// goal.
constexpr double kTurnDistance = 12;
/// Much of the air leads only into pits, and few choices are made there.
constexpr double kAirPenalty = 4;
/// The lengths of a cell and of a group in time, in shortest holds.
constexpr std::size_t kCellHolds = 4;
constexpr std::size_t kGroupHolds = 12;

}  // namespace

Vec2 Archive::confined(Vec2 position) const {
  const Rect& bounds = problem_.bounds;
  return {std::clamp(position.x, bounds.left, bounds.right),
          std::clamp(position.y, bounds.top, bounds.bottom)};
}

std::uint64_t Archive::phase(std::uint64_t tick, std::size_t holds) const {
  return problem_.hints.period == 0
             ? 0
             : tick % problem_.hints.period / (holds * problem_.shortest_hold);
}

std::uint64_t Archive::cell_of(const Observation& observation) const {
  const double size = kCoarsestCell / (1 << fineness_);
  const Vec2 at = confined(observation.position);
  // Shifted by half a cell, so that standing still is in the middle of one.
  const Vec2 stride =
      observation.velocity * static_cast<double>(problem_.shortest_hold) + Vec2{size / 2, size / 2};
  return key_of(fineness_, band(at.x, size), band(at.y, size), band(stride.x, size),
                band(stride.y, size), observation.on_floor, observation.jump_held,
                observation.lasting_state, phase(observation.tick, kCellHolds));
}

Node* Archive::admit(const Observation& observation, std::uint32_t effort) {
  const std::uint64_t key = cell_of(observation);
  Cell* cell = cells_.find(key);
  if (cell == nullptr) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    cells_.set(key, {index, effort});
    add_to_frontiers(observation, index);
    return &nodes_.emplace_back();
  }
  // A slight gain isn't worth the memory of another snapshot.
  const std::size_t slight = 2 * problem_.shortest_hold + cell->effort / 32;
  if (effort + slight >= cell->effort) return nullptr;
  cell->effort = effort;
  return &nodes_[cell->node];
}

void Archive::add_to_frontiers(const Observation& observation, std::uint32_t index) {
  const Vec2 at = confined(observation.position);
  const std::uint64_t place =
      key_of(band(at.x, kPlaceSize), band(at.y, kPlaceSize), observation.on_floor);
  const std::uint64_t place_and_state = key_of(place, observation.lasting_state);
  const double penalty = observation.on_floor ? 1 : kAirPenalty;
  const Frontier::Price even{penalty, penalty};

  frontiers_[kNewPlaces].add(place, index, even);
  frontiers_[kNewLastingStates].add(place_and_state, index, even);
  frontiers_[kGoal].add(
      place, index,
      {problem_.distance_to_goal(observation.position) / kTurnDistance + penalty, penalty});
  if (problem_.hints.period > 0) {
    frontiers_[kNewTimes].add(key_of(place_and_state, phase(observation.tick, kGroupHolds)), index,
                              even);
  }
}

void Archive::refine_if_exhausted() {
  if (fineness_ == kFinest || turns_ - turns_when_refined_ < kTurnsPerCell * nodes_.size()) {
    return;
  }
  ++fineness_;
  turns_when_refined_ = turns_;
  cells_ = {};
}

Node Archive::choose(Random& random) {
  refine_if_exhausted();
  const std::size_t aims = problem_.hints.period > 0 ? kAims : kNewTimes;
  const std::span<const std::uint32_t> group = frontiers_[turns_++ % aims].take_turn();
  Node& one = nodes_[group[random.below(group.size())]];
  Node& other = nodes_[group[random.below(group.size())]];
  const bool first = one.turns != other.turns ? one.turns < other.turns : one.effort < other.effort;
  Node& chosen = first ? one : other;
  ++chosen.turns;
  return chosen;
}

std::size_t Archive::bytes() const {
  std::size_t total = cells_.bytes() + nodes_.capacity() * sizeof(Node);
  for (const Frontier& frontier : frontiers_) total += frontier.bytes();
  return total;
}

}  // namespace surefoot::solver
