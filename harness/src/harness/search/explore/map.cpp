#include "harness/search/explore/map.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::mapping {
namespace {

/// Past this many, a spot no longer takes every combination of values: ten coins would make 1,024.
constexpr std::uint32_t kFreeVariants = 16;

}  // namespace

std::vector<Cell> cells_around(Cell centre, Cell reach) {
  std::vector<Cell> cells;
  for (std::int64_t x = -reach.x; x <= reach.x; ++x) {
    for (std::int64_t y = -reach.y; y <= reach.y; ++y)
      cells.push_back({centre.x + x, centre.y + y});
  }
  return cells;
}

Map::Map(Variants of_game, std::vector<Input> prefix, const Moment& start)
    : variants(std::move(of_game)), places(2), states{{start}}, prefix_(std::move(prefix)) {
  states[kRoot].moment.ground = states[kRoot].moment.earlier_ground = kStart;
  places[kStart].footing = Footing::kStart;
  places[kStart].slots[Place::kEarliest] = {.state = kRoot, .filled = true};
}

PlaceId Map::place_at(std::uint64_t spot, Footing footing) {
  const std::uint64_t key = key_of(spot, variants.key());
  if (const PlaceId* known = by_variant_.find(key)) return *known;

  const Spot* visited = spots_.find(spot);
  Spot now = visited != nullptr ? *visited : Spot{};
  bool is_new = now.variants < kFreeVariants;
  for (const Variants::Tracked& field : variants.fields()) {
    const std::uint64_t value = key_of(spot, field.key);
    is_new = is_new || values_seen_.find(value) == nullptr;
    values_seen_.set(value, true);
  }
  if (is_new) {
    now.latest = static_cast<PlaceId>(places.size());
    places.push_back({.footing = footing, .rank = now.variants++});
    spots_.set(spot, now);
  }
  by_variant_.set(key, now.latest);
  return now.latest;
}

void Map::add_passage(const Passage& passage) {
  const std::uint64_t key = key_of(passage.from, passage.through, passage.to);
  if (passages_seen_.find(key) != nullptr) return;
  passages_seen_.set(key, true);
  passages.push_back(passage);
}

void Map::step_onto(Moment& run, PlaceId ground) {
  if (ground == run.ground) return;
  add_passage({run.earlier_ground, run.ground, ground});
  if (ground == kExit) add_passage({run.ground, kExit, kExit});
  run.earlier_ground = std::exchange(run.ground, ground);
}

std::uint32_t Map::store(std::span<const Input> inputs) {
  std::vector<Hold> holds;
  append_holds(holds, inputs);
  holds_.insert(holds_.end(), holds.begin(), holds.end());
  return static_cast<std::uint32_t>(holds_.size() - holds.size());
}

std::vector<Input> Map::last_leg(StateId state) const {
  const std::size_t ticks = states[state].ticks;
  std::vector<Input> inputs;
  inputs.reserve(ticks);
  for (std::size_t hold = states[state].first_hold; inputs.size() < ticks; ++hold) {
    inputs.resize(std::min(ticks, inputs.size() + holds_[hold].ticks), holds_[hold].input);
  }
  return inputs;
}

std::vector<Input> Map::route_to(StateId state) const {
  std::vector<Input> route = prefix_;
  route.resize(states[state].moment.tick);
  for (; state != kRoot; state = states[state].parent) {
    const std::vector<Input> leg = last_leg(state);
    std::ranges::copy_backward(leg, route.begin() + states[state].moment.tick);
  }
  return route;
}

std::vector<Vec2> Map::positions(std::span<const PlaceId> some) const {
  std::vector<Vec2> all(some.size());
  std::ranges::transform(some, all.begin(), [&](PlaceId place) { return position(place); });
  return all;
}

std::size_t Map::bytes() const {
  return places.size() * sizeof(Place) + states.size() * sizeof(State) +
         holds_.size() * sizeof(Hold) + by_variant_.bytes() + spots_.bytes() +
         values_seen_.bytes() + passages.size() * sizeof(Passage) + passages_seen_.bytes();
}

}  // namespace surefoot::mapping
