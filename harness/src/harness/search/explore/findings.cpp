#include "harness/search/explore/findings.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::mapping {
namespace {

using solver::RouteProblem;

void shorten(RouteProblem& problem, Goal goal, std::vector<Input>& route, std::uint64_t ticks) {
  problem.goal = std::move(goal);
  if (route.size() <= problem.prefix.size() || ticks == 0) return;
  solver::simplify(problem, route, problem.search.budget.part(ticks));
}

Finding play_afresh(const RouteProblem& problem, std::vector<Input> route,
                    const std::function<bool(Row)>& arrived) {
  const Trace trace = problem.search.play_afresh(route);
  if (!arrived(trace.row(route.size()))) throw unrepeatable_route(problem.search.game.info);
  Finding finding{.inputs = std::move(route)};
  for (std::size_t tick = 0; tick < trace.rows(); ++tick) {
    finding.path.push_back(problem.position(trace.row(tick)));
  }
  return finding;
}

/// Whether a row stands alive in the cell of `position`.
std::function<bool(Row)> standing_at(const RouteProblem& problem, Vec2 position) {
  const double size = cell_size(problem.search.game);
  return [=, columns = problem.goal.columns()](Row row) {
    return cell_at(columns.position(row), size) == cell_at(position, size) && columns.stands(row) &&
           !columns.dead(row);
  };
}

Goal without_finishing(const RouteProblem& problem, std::function<bool(Row)> arrived) {
  const Roles& roles = problem.search.game.info.roles;
  const std::vector<Field>& fields = problem.search.cursor.fields();
  Goal goal = Goal::finish_alive(roles, fields, std::move(arrived));
  if (const auto finished = find_column(fields, roles.finished)) goal.forbid({*finished});
  return goal;
}

}  // namespace

Finding show_event(RouteProblem& problem, std::vector<Input> route,
                   const std::function<bool(Row)>& wanted, std::uint64_t ticks) {
  const Search& search = problem.search;
  shorten(problem, Goal::reach(search.game.info.roles, search.cursor.fields(), wanted), route,
          ticks);
  return play_afresh(problem, std::move(route), wanted);
}

Finding show_ground(RouteProblem& problem, const Map& map, const std::vector<PlaceId>& places,
                    std::uint64_t ticks) {
  const PlaceId middle = middle_of(map, places);
  const auto is_there = standing_at(problem, map.position(middle));
  std::vector<Input> route = map.route_to(map.earliest(middle));
  shorten(problem, without_finishing(problem, is_there), route, ticks);
  Finding finding = play_afresh(problem, std::move(route), is_there);
  finding.ground = map.positions(places);
  return finding;
}

Finding show_trap(RouteProblem& problem, const Map& map, const Trap& trap, std::uint64_t ticks) {
  Moment moment = map.states[trap.state].moment;
  const Vec2 position = moment.position;
  std::vector<Input> route = map.route_to(trap.state);
  std::vector<Input> simple = route;
  shorten(problem, without_finishing(problem, standing_at(problem, position)), simple, ticks / 2);

  // A simpler way in may bring a key along, or leave open a door that the first one shut.
  Cursor& cursor = problem.search.cursor;
  problem.search.rewind();
  cursor.step(simple);
  moment.position = problem.position(cursor.row());
  moment.tick = static_cast<std::uint32_t>(simple.size());
  const Budget budget = problem.search.budget.part(ticks / 8);
  if (simple != route && !find_escape(problem, map.variants, trap, moment, budget, 0).route) {
    route = std::move(simple);
  } else {
    moment.position = position;
  }
  Finding finding = play_afresh(problem, std::move(route), [&](Row row) {
    return cell_at(problem.position(row), 1) == cell_at(moment.position, 1);
  });
  finding.ground = map.positions(trap.places);
  return finding;
}

Finding show_endless_fall(RouteProblem& problem, std::vector<Input> route) {
  const RoleColumns& columns = problem.goal.columns();
  Finding finding = play_afresh(problem, std::move(route), [&](Row row) {
    return !columns.stands(row) && !columns.dead(row);
  });
  finding.is_endless_fall = true;
  return finding;
}

}  // namespace surefoot::mapping
