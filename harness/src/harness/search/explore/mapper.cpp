#include "harness/search/explore/mapper.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::mapping {
namespace {

/// How hard a game is searched.
struct Thoroughness {
  /// A share of random attempts, for a place of ground and for one in the air.
  double ground;
  double air;
  /// So many ticks are played too soon for a user to mind.
  double cheap_ticks;
};
constexpr Thoroughness kWithSnapshots{36, 2, 1'500'000};
constexpr Thoroughness kWithoutSnapshots{6, 0.5, 100'000};

/// Shares start small and double, so that the whole level is seen before any part is searched hard.
constexpr double kFirstShares = 1.0 / 16;
constexpr double kMostShares = 32;
constexpr double kSharesAround = 4;

// Lengths of time are in shortest holds.
constexpr std::size_t kDescentStep = 3;
constexpr std::size_t kLongestRise = 20;
constexpr std::size_t kLongestDescent = 900;
constexpr std::size_t kEndlessFall = 300;
constexpr std::size_t kMinute = 900;

const Thoroughness& thoroughness(bool has_snapshots) {
  return has_snapshots ? kWithSnapshots : kWithoutSnapshots;
}

double share_of(const Place& place, bool has_snapshots) {
  const Thoroughness& share = thoroughness(has_snapshots);
  // A cell's later variants mostly repeat its first.
  const double repeats = (1.0 + place.rank) * (1.0 + place.rank);
  if (place.footing == Footing::kAir) return share.air / repeats;
  return (place.footing <= Footing::kGround ? share.ground : share.ground / 2) / repeats;
}

}  // namespace

Map blank_map(const solver::RouteProblem& problem, Cursor::Mark start) {
  Cursor& cursor = problem.search.cursor;
  cursor.go_to(start);
  const Moment moment{.position = problem.position(cursor.row()),
                      .held = problem.prefix.empty() ? Input{} : problem.prefix.back(),
                      .tick = static_cast<std::uint32_t>(problem.prefix.size())};
  return {Variants(problem, start, problem.search.budget),
          {problem.prefix.begin(), problem.prefix.end()},
          moment};
}

Mapper::Mapper(const solver::RouteProblem& problem, Map& map, Cursor::Mark start,
               std::function<bool(Row)> wanted)
    : problem_(problem),
      map_(map),
      walker_(problem, map, start, std::move(wanted)),
      tactics_(problem, problem.search.cursor.ticks_spent()),
      random_(map.states.size()),
      has_snapshots_(problem.search.cursor.has_snapshots()) {}

Limit Mapper::search(const Budget& budget, double effort) {
  const double cheap = effort * thoroughness(has_snapshots_).cheap_ticks;
  const std::uint64_t before = budget.spent();
  for (double shares = kFirstShares; shares <= kMostShares && !found(); shares *= 2) {
    const auto spent = static_cast<double>(budget.spent() - before);
    // The next round costs as much as all before it.
    if (shares > 1 && (spent > cheap || spent > static_cast<double>(budget.left()) / 2)) break;
    const Limit limit = sweep(budget, [&](PlaceId) { return shares; });
    if (limit != Limit::kNone) return limit;
  }
  return Limit::kNone;
}

Limit Mapper::search_around(std::span<const Rect> areas, const Budget& budget) {
  return sweep(budget, [&](PlaceId place) {
    const Rect spot = Rect::spanning(map_.position(place), map_.position(place));
    const auto has_it = [&](const Rect& area) { return contains(area, spot); };
    return std::ranges::any_of(areas, has_it) ? kSharesAround : 1;
  });
}

std::optional<std::vector<Input>> Mapper::shortest_route(const Budget& budget, std::size_t ticks) {
  std::optional<std::vector<Input>> best;
  for (walker_.horizon = ticks; search(budget, 1) == Limit::kNone && found();) {
    best = std::exchange(walker_.found, std::nullopt);
    walker_.horizon = best->size();
  }
  return best;
}

Limit Mapper::sweep(const Budget& budget, const std::function<double(PlaceId)>& shares_of) {
  for (bool has_tried = true; std::exchange(has_tried, false);) {
    for (PlaceId place = Map::kStart; place < map_.places.size(); ++place) {
      for (const double shares = shares_of(place); attempt_from(place, shares);) {
        has_tried = true;
        if (found()) return Limit::kNone;
        if (budget.exhausted()) return Limit::kBudget;
        if (budget.memory_is_full(map_.bytes())) return Limit::kMemory;
      }
    }
    budget.report_progress();
  }
  return Limit::kNone;
}

bool Mapper::attempt_from(PlaceId id, double shares) {
  Place& place = map_.places[id];
  if (map_.states[map_.earliest(id)].moment.tick >= walker_.horizon) return false;
  // Jumps are tried from the best states, which the first rounds still improve on.
  const auto due = std::ranges::find_if(place.slots, &Place::Slot::jumps_due);
  if (due != place.slots.end() && shares >= 1) {
    const std::size_t delay = --due->jumps_due;
    walker_.begin(due->state);
    walker_.play(tactics_.full_jump(walker_.now().held, delay));
    come_down();
    walker_.end();
    return true;
  }

  const bool in_air = place.footing == Footing::kAir;
  // Ground gets one attempt however small its share, or the map would end there.
  const double wanted = shares * share_of(place, has_snapshots_);
  if (place.attempts >= (in_air ? std::floor(wanted) : wanted)) return false;
  ++place.attempts;
  const Place::Slot* slot = nullptr;
  while (slot == nullptr || !slot->filled) slot = &place.slots[random_.below(place.slots.size())];
  walker_.begin(slot->state);

  // Where getting here took a replay, play on for long enough to be worth it.
  const std::size_t least_ticks = has_snapshots_ ? 0 : walker_.now().tick;
  for (bool is_standing = !in_air; !walker_.is_over(); is_standing = walker_.ticks_in_air() == 0) {
    walker_.play(tactics_.any(walker_.now().held, is_standing));
    come_down();
    if (walker_.ticks() > least_ticks || walker_.has_fallen_out()) break;
    ++map_.places[walker_.place()].attempts;
  }
  walker_.end();
  return true;
}

// An attempt links two places of ground only if it lands.
void Mapper::come_down() {
  const std::size_t hold = problem_.shortest_hold;
  const std::vector step(kDescentStep * hold, walker_.now().held);
  for (std::size_t ticks = 0; !walker_.is_over() && ticks < kLongestDescent * hold;
       ticks += step.size()) {
    if (walker_.has_fallen_out()) return fall_on();
    const bool has_landed =
        walker_.ticks_in_air() < std::max<std::size_t>(1, std::min(ticks, step.size()));
    const bool is_rising = walker_.now().velocity.y < 0 && ticks < kLongestRise * hold;
    if (has_landed || (walker_.now().falling_ticks == 0 && !is_rising)) return;
    walker_.play(step);
  }
}

void Mapper::fall_on() {
  if (!map_.endless_fall) {
    const std::vector<Input> route = walker_.route();
    const std::size_t end = walker_.ticks() + kEndlessFall * problem_.shortest_hold;
    while (walker_.ticks() < end) {
      walker_.play(tactics_.random_holds(walker_.now().held));
      if (walker_.is_over() || !walker_.has_fallen_out()) return;
    }
    map_.endless_fall = route;
  }
  // The fall is a trap of its own, so the ground above it isn't another.
  Moment fall = walker_.now();
  map_.step_onto(fall, Map::kExit);
}

void Mapper::linger() {
  const std::size_t minute = kMinute * problem_.shortest_hold;
  walker_.begin(Map::kRoot);
  const std::vector<Input> wait(std::max<std::size_t>(minute, problem_.hints.period) /
                                Place::kPhases);
  for (std::size_t phase = 0; phase < Place::kPhases; ++phase) walker_.play(wait);
  for (const std::size_t end = walker_.ticks() + minute;
       !walker_.is_over() && walker_.ticks() < end;) {
    walker_.play(tactics_.any(walker_.now().held, false));
  }
  walker_.end();
}

PlaceId Mapper::retrace(StateId from, std::span<const Input> inputs) {
  walker_.begin(from);
  walker_.play(inputs);
  walker_.end();
  return walker_.now().ground;
}

}  // namespace surefoot::mapping
