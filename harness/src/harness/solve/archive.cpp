#include "harness/solve/archive.hpp"

#include <algorithm>

#include "harness/solve/situation.hpp"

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
  const Rect& bounds = quest_.bounds;
  return {std::clamp(position.x, bounds.left, bounds.right),
          std::clamp(position.y, bounds.top, bounds.bottom)};
}

std::uint64_t Archive::phase(std::uint64_t tick, std::size_t holds) const {
  return quest_.period == 0 ? 0 : tick % quest_.period / (holds * quest_.shortest_hold);
}

std::uint64_t Archive::cell_of(const Sighting& sighting) const {
  const double size = kCoarsestCell / (1 << fineness_);
  const Vec2 at = confined(sighting.position);
  // Shifted by half a cell, so that standing still is in the middle of one.
  const Vec2 stride =
      sighting.velocity * static_cast<double>(quest_.shortest_hold) + Vec2{size / 2, size / 2};
  return key_of(fineness_, band(at.x, size), band(at.y, size), band(stride.x, size),
                band(stride.y, size), sighting.on_floor, sighting.jump_held, sighting.situation,
                phase(sighting.tick, kCellHolds));
}

Foothold* Archive::admit(const Sighting& sighting, std::uint32_t effort) {
  const std::uint64_t key = cell_of(sighting);
  Cell* cell = cells_.find(key);
  if (cell == nullptr) {
    const auto index = static_cast<std::uint32_t>(footholds_.size());
    cells_.set(key, {index, effort});
    enlist(sighting, index);
    return &footholds_.emplace_back();
  }
  // A slight gain isn't worth the memory of another snapshot.
  const std::size_t slight = 2 * quest_.shortest_hold + cell->effort / 32;
  if (effort + slight >= cell->effort) return nullptr;
  cell->effort = effort;
  return &footholds_[cell->foothold];
}

void Archive::enlist(const Sighting& sighting, std::uint32_t index) {
  const Vec2 at = confined(sighting.position);
  const std::uint64_t place =
      key_of(band(at.x, kPlaceSize), band(at.y, kPlaceSize), sighting.on_floor);
  const std::uint64_t situated = key_of(place, sighting.situation);
  const double penalty = sighting.on_floor ? 1 : kAirPenalty;
  const Frontier::Price even{penalty, penalty};

  frontiers_[kNewPlaces].add(place, index, even);
  frontiers_[kNewSituations].add(situated, index, even);
  frontiers_[kGoal].add(
      place, index,
      {quest_.distance_to_goal(sighting.position) / kTurnDistance + penalty, penalty});
  if (quest_.period > 0) {
    frontiers_[kNewTimes].add(key_of(situated, phase(sighting.tick, kGroupHolds)), index, even);
  }
}

void Archive::refine_if_exhausted() {
  if (fineness_ == kFinest || turns_ - turns_when_refined_ < kTurnsPerCell * footholds_.size()) {
    return;
  }
  ++fineness_;
  turns_when_refined_ = turns_;
  cells_ = {};
}

Foothold Archive::choose(Dice& dice) {
  refine_if_exhausted();
  const std::size_t aims = quest_.period > 0 ? kAims : kNewTimes;
  const std::span<const std::uint32_t> group = frontiers_[turns_++ % aims].take_turn();
  Foothold& one = footholds_[group[dice.roll(group.size())]];
  Foothold& other = footholds_[group[dice.roll(group.size())]];
  const bool first = one.turns != other.turns ? one.turns < other.turns : one.effort < other.effort;
  Foothold& chosen = first ? one : other;
  ++chosen.turns;
  return chosen;
}

std::size_t Archive::bytes() const {
  std::size_t total = cells_.bytes() + footholds_.capacity() * sizeof(Foothold);
  for (const Frontier& frontier : frontiers_) total += frontier.bytes();
  return total;
}

}  // namespace surefoot::solver
