#include "harness/search/explore/walker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::mapping {
namespace {

// Lengths of time are in shortest holds.
/// For how long after a ledge a jump may still work.
constexpr std::size_t kLongestCoyoteTime = 4;
/// A state is judged by where its speed would take it in this time.
constexpr double kLookAhead = 4;
/// In a level of unknown size, a longer fall has left it.
constexpr std::size_t kLongestFall = 45;

/// More jumps than this between two landings make no new place.
constexpr std::uint32_t kMostJumps = 3;
/// In pixels a tick. A smaller change of vertical speed is no jump.
constexpr double kLeastJump = 1;
constexpr double kSteadySpeed = 1e-4;
constexpr std::size_t kRecentOneIn = 32;

}  // namespace

// Without snapshots, each attempt starts with a replay, so far fewer can be afforded.
double cell_size(const GameType& game) { return game.snapshot_size > 0 ? 8 : 16; }

Walker::Walker(const solver::RouteProblem& problem, Map& map, Cursor::Mark start,
               std::function<bool(Row)> wanted)
    : problem_(problem),
      map_(map),
      cursor_(problem.search.cursor),
      wanted_(std::move(wanted)),
      cell_size_(cell_size(problem.search.game)),
      start_(start),
      first_new_(static_cast<StateId>(map.states.size())) {}

Cursor::Mark Walker::mark_of(StateId state) {
  marks_.resize(map_.states.size());
  std::vector<StateId> unmarked;
  for (; state != Map::kRoot && marks_[state] == 0; state = map_.states[state].parent) {
    unmarked.push_back(state);
  }
  Cursor::Mark mark = state == Map::kRoot ? start_ : marks_[state];
  for (; !unmarked.empty(); unmarked.pop_back()) {
    cursor_.go_to(mark);
    cursor_.step(map_.last_leg(unmarked.back()));
    mark = marks_[unmarked.back()] = cursor_.mark();
  }
  return mark;
}

void Walker::begin(StateId state) {
  end();
  cursor_.go_to(mark_of(state));
  from_ = state;
  now_ = map_.states[state].moment;
  inputs_.clear();
  spot_ = 0;
  ticks_in_air_ = 0;
  is_over_ = false;
}

void Walker::end() {
  if (first_new_ == map_.states.size()) return;
  const std::uint32_t first_hold = map_.store(std::span(inputs_).first(map_.states.back().ticks));
  for (; first_new_ < map_.states.size(); ++first_new_) {
    map_.states[first_new_].first_hold = first_hold;
  }
}

std::vector<Input> Walker::route() const {
  std::vector<Input> route = map_.route_to(from_);
  route.insert(route.end(), inputs_.begin(), inputs_.end());
  return route;
}

bool Walker::has_fallen_out() const {
  if (now_.falling_ticks == 0) return false;
  if (problem_.bounds.bottom < kMaxCoordinate) return now_.position.y > problem_.bounds.bottom;
  return now_.falling_ticks > kLongestFall * problem_.shortest_hold;
}

void Walker::play(std::span<const Input> inputs) {
  if (is_over_) return;
  const auto [start, rows] = cursor_.run(inputs);
  if (inputs_.empty()) {
    map_.variants.begin(start);
    on_floor_ = problem_.goal.columns().stands(start);
  }
  for (std::size_t i = 0; i < inputs.size() && !is_over_; ++i) {
    follow(inputs[i], problem_.row(rows, i));
  }
  // Standing still enters no place, and yet time has passed.
  if (!is_over_ && on_floor_ && !inputs.empty()) offer();
}

void Walker::follow(Input input, Row row) {
  const RoleColumns& columns = problem_.goal.columns();
  inputs_.push_back(input);
  if (wanted_ && now_.tick + 1 < horizon && wanted_(row)) found = route();
  const bool exits = columns.dead(row) || columns.finished(row);
  is_over_ = exits || found;
  if (exits) {
    map_.step_onto(now_, Map::kExit);
    map_.reaches_goal = map_.reaches_goal || !columns.dead(row);
    return;
  }

  const Vec2 position = columns.position(row);
  const Vec2 velocity = position - now_.position;
  const bool was_on_floor = std::exchange(on_floor_, columns.stands(row));
  const bool jumps = velocity.y < std::min(now_.velocity.y, 0.0) - kLeastJump;
  const bool hangs = velocity.y <= 0 && std::abs(velocity.y - now_.velocity.y) < kSteadySpeed;
  now_.jumps = on_floor_ || hangs ? 0 : std::min(now_.jumps + (jumps ? 1 : 0), kMostJumps);
  map_.has_air_jumps = map_.has_air_jumps || now_.jumps > 1;
  now_.falling_ticks = !on_floor_ && velocity.y > 0 ? now_.falling_ticks + 1 : 0;
  ticks_in_air_ = on_floor_ ? 0 : ticks_in_air_ + 1;
  now_.position = position;
  now_.velocity = velocity;
  now_.held = input;
  ++now_.tick;

  const bool variant_changed = map_.variants.follow(row, position, now_.tick);
  if (has_fallen_out()) return;
  const Footing in_air = hangs ? Footing::kHanging : Footing::kAir;
  const Footing off_floor = was_on_floor && !jumps ? Footing::kEdge : in_air;
  enter(on_floor_ ? Footing::kGround : off_floor, variant_changed);
}

void Walker::enter(Footing footing, bool variant_changed) {
  const Rect& bounds = problem_.bounds;
  const Vec2 within{std::clamp(now_.position.x, bounds.left, bounds.right),
                    std::clamp(now_.position.y, bounds.top, bounds.bottom)};
  const bool in_air = footing == Footing::kAir;
  const Cell cell = cell_at(within, footing >= Footing::kHanging ? 2 * cell_size_ : cell_size_);
  const std::uint64_t spot =
      key_of(cell.x, cell.y, footing, in_air && now_.velocity.y < 0, std::max(now_.jumps, 1U));
  if (std::exchange(spot_, spot) == spot && !variant_changed) return;
  place_ = map_.place_at(spot, footing);
  if (footing == Footing::kGround) map_.step_onto(now_, place_);
  offer();
}

void Walker::offer() {
  Place& place = map_.places[place_];
  const std::size_t hold = problem_.shortest_hold;
  const Place::Slot& earliest = place.slots[Place::kEarliest];
  const auto tick = static_cast<float>(now_.tick);
  // Without snapshots, a late state is too dear to come back to.
  const auto latest = 2 * -earliest.merit + static_cast<float>(kLongestFall * hold);
  if (earliest.filled && !cursor_.has_snapshots() && tick > latest) return;

  bool is_stored = false;
  const auto compete = [&](std::size_t purpose, double merit, double margin, std::size_t jumps) {
    Place::Slot& slot = place.slots[purpose];
    if (slot.filled && !(merit > slot.merit + margin)) return;
    if (!std::exchange(is_stored, true)) {
      map_.states.push_back({now_, from_, 0, static_cast<std::uint32_t>(inputs_.size())});
    }
    slot = {static_cast<StateId>(map_.states.size() - 1), static_cast<float>(merit), true,
            static_cast<std::uint8_t>(std::min<std::size_t>(jumps, UINT8_MAX))};
  };
  const auto ticks = static_cast<double>(hold);
  const Vec2 ahead = now_.position + now_.velocity * (kLookAhead * ticks);
  const bool in_air = place.footing == Footing::kAir;
  const double margin = in_air ? 2 : 0.5;
  const std::size_t jumps = cursor_.has_snapshots() && (!in_air || map_.has_air_jumps) ? 1 : 0;
  const auto jumps_towards = [&](double side) {
    if (side * now_.velocity.x <= 0) return std::size_t{0};
    return place.footing == Footing::kEdge ? kLongestCoyoteTime * hold : jumps;
  };
  compete(Place::kEarliest, -tick, ticks, 0);
  compete(Place::kRightmost, ahead.x - ahead.y, margin, jumps_towards(1));
  compete(Place::kLeftmost, -ahead.x - ahead.y, margin, jumps_towards(-1));
  if (in_air) return compete(Place::kHighest, -ahead.y, margin, jumps);
  if (random_.below(kRecentOneIn) == 0) compete(Place::kRecent, tick, 0, 0);
  if (const std::uint64_t period = problem_.hints.period; period > 0) {
    compete(Place::kFirstPhase + now_.tick % period * Place::kPhases / period, -tick, ticks, 0);
  }
}

}  // namespace surefoot::mapping
