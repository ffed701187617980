#include "harness/search/explore/traps.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::mapping {
namespace {

/// A pit has few places, so even this gives each many times the attempts that it had on the map.
constexpr double kEscapeEffort = 0.15;

using Links = std::vector<std::vector<PlaceId>>;

/// Sets `reached` for all that `links` lead to from `first`, and gives those that it newly set.
std::vector<PlaceId> flood(const Links& links, PlaceId first, std::vector<bool>& reached) {
  std::vector<PlaceId> found{first};
  reached[first] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const PlaceId next : links[found[i]]) {
      if (!reached[next]) found.push_back(next);
      reached[next] = true;
    }
  }
  return found;
}

/// The places with a way to the exit. A step onto one safe place isn't enough to be safe: a door
/// may shut in the middle of a cell, whose two sides are then one place. A run must go on to a
/// second.
std::vector<bool> safe_places(const Map& map) {
  std::vector<std::vector<const Passage*>> passages_of(map.places.size());
  for (const Passage& passage : map.passages) {
    passages_of[passage.through].push_back(&passage);
    passages_of[passage.to].push_back(&passage);
  }
  std::vector<bool> safe(map.places.size());
  safe[Map::kExit] = true;
  for (std::vector open{Map::kExit}; !open.empty();) {
    const PlaceId place = open.back();
    open.pop_back();
    for (const Passage* passage : passages_of[place]) {
      if (safe[passage->from] || !safe[passage->through] || !safe[passage->to]) continue;
      safe[passage->from] = true;
      open.push_back(passage->from);
    }
  }
  return safe;
}

/// The groups of unsafe ground that all lead to each other, and to no other. A shelf above a pit is
/// as hopeless as the pit, but it belongs to no such group: so one pit is found once.
std::vector<std::vector<PlaceId>> dead_ends(const Map& map) {
  const std::size_t count = map.places.size();
  std::vector<bool> reached = safe_places(map);
  Links forwards(count);
  Links backwards(count);
  for (const auto& [from, through, to] : map.passages) {
    for (const auto& [here, next] : {std::pair(from, through), std::pair(through, to)}) {
      if (reached[here] || reached[next]) continue;
      forwards[here].push_back(next);
      backwards[next].push_back(here);
    }
  }
  // Kosaraju's rule: the last place to start a flood backwards is in a group with no way on.
  std::vector<PlaceId> starts;
  for (PlaceId place = Map::kStart; place < count; ++place) {
    if (reached[place] || map.places[place].footing > Footing::kGround) continue;
    flood(backwards, place, reached);
    starts.push_back(place);
  }
  std::vector<std::vector<PlaceId>> groups;
  std::vector<bool> explained(count);
  std::vector<bool> grouped(count);
  for (; !starts.empty(); starts.pop_back()) {
    if (explained[starts.back()]) continue;
    flood(backwards, starts.back(), explained);
    groups.push_back(flood(forwards, starts.back(), grouped));
  }
  return groups;
}

Trap suspect_at(const Map& map, std::vector<PlaceId> places, double cell_size) {
  Trap trap{.places = std::move(places)};
  for (const PlaceId place : trap.places)
    trap.cells.insert(cell_at(map.position(place), cell_size));
  trap.state = map.earliest(middle_of(map, trap.places));
  return trap;
}

bool is_beside(const Trap& trap, Cell cell) {
  return std::ranges::any_of(cells_around(cell, {1, 1}),
                             [&](Cell near) { return trap.cells.contains(near); });
}

/// The same pit comes up once for each variant in which it was entered.
bool is_known(const Trap& suspect, const std::vector<Trap>& traps) {
  return std::ranges::any_of(traps, [&](const Trap& trap) {
    return std::ranges::any_of(suspect.cells, [&](Cell cell) { return trap.cells.contains(cell); });
  });
}

}  // namespace

PlaceId middle_of(const Map& map, std::vector<PlaceId> places) {
  const auto middle = places.begin() + std::ssize(places) / 2;
  std::ranges::nth_element(places, middle, std::less{}, [&](PlaceId place) {
    return std::pair(cell_at(map.position(place), 1), place);
  });
  return *middle;
}

Escape find_escape(const solver::RouteProblem& problem, const Variants& variants, const Trap& trap,
                   const Moment& moment, const Budget& budget, double effort) {
  Cursor& cursor = problem.search.cursor;
  const RoleColumns& columns = problem.goal.columns();
  const Rect& bounds = problem.bounds;
  const double size = cell_size(problem.search.game);
  const auto is_out = [&](Row row) {
    if (columns.dead(row) || columns.finished(row)) return true;
    const Vec2 position = columns.position(row);
    return columns.stands(row) && contains(bounds, Rect::spanning(position, position)) &&
           !trap.cells.contains(cell_at(position, size)) &&
           !is_beside(trap, cell_at(position, size));
  };
  const Cursor::Mark start = cursor.mark();
  Map inside(variants, cursor.inputs(), moment);
  Mapper mapper(problem, inside, start, is_out);
  mapper.linger();
  const Limit limit = mapper.search(budget, effort);
  cursor.unwind_to(start);
  return {mapper.found(), limit};
}

Traps find_traps(const solver::RouteProblem& problem, Map& map, Mapper& mapper,
                 const Budget& budget) {
  Traps traps;
  for (bool has_escaped = true; std::exchange(has_escaped, false);) {
    for (std::vector<PlaceId>& places : dead_ends(map)) {
      Trap suspect = suspect_at(map, std::move(places), cell_size(problem.search.game));
      if (is_known(suspect, traps.confirmed)) continue;
      if (budget.exhausted())
        return {std::move(traps.confirmed), std::max(traps.limit, Limit::kBudget)};
      const Moment moment = map.states[suspect.state].moment;
      mapper.go_to(suspect.state);
      const Escape escape =
          find_escape(problem, map.variants, suspect, moment, budget, kEscapeEffort);
      if (escape.route) {
        const PlaceId out =
            mapper.retrace(suspect.state, std::span(*escape.route).subspan(moment.tick));
        for (const PlaceId place : suspect.places) map.add_passage({place, out, out});
        has_escaped = true;
      } else if (escape.limit == Limit::kNone) {
        traps.confirmed.push_back(std::move(suspect));
      }
      if (escape.limit != Limit::kNone) {
        return {std::move(traps.confirmed), std::max(traps.limit, escape.limit)};
      }
    }
    // A way out may have led to new ground. If the budget is too small for that, what is left of it
    // still goes to the suspects. Each of these searches takes up what the last one left undone.
    if (has_escaped) traps.limit = mapper.search(budget.part(budget.left() / 4), 0);
  }
  return traps;
}

}  // namespace surefoot::mapping
