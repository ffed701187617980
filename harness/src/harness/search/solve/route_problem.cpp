#include "harness/search/solve/route_problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "harness/engines/bounds.hpp"

namespace surefoot::solver {
namespace {

constexpr int kMostHoldsPerSecond = 15;
/// Room to jump over the level's highest part, or round its end.
constexpr double kMargin = 256;

std::vector<Figure> scenery_of(const Instance& game) {
  Drawing drawing;
  game.draw_level(drawing);
  std::erase_if(drawing.figures, [](const Figure& figure) { return figure.points.empty(); });
  return std::move(drawing.figures);
}

Rect bounds_of(const Instance& game, Vec2 start, std::span<const Rect> goals) {
  const std::vector<Figure> scenery = scenery_of(game);
  if (scenery.empty()) return padded({}, kMaxCoordinate);
  Rect bounds = Rect::spanning(start, start);
  for (const Figure& figure : scenery) bounds = united(bounds, bounds_around(figure.points));
  for (const Rect& goal : goals) bounds = united(bounds, goal);
  return padded(bounds, kMargin);
}

}  // namespace

RouteProblem::RouteProblem(Search& of_search, const SolveOptions& options,
                           std::span<const KnownHold> known_run)
    : search(of_search),
      prefix(options.prefix),
      known(known_run),
      row_width(search.cursor.fields().size()),
      goal(Goal::finish_alive(search.game.info.roles, search.cursor.fields(), options.arrived)),
      hints(search.cursor.game().search_hints()),
      moves(search.game.info, hints.moves, known),
      targets(options.target ? std::vector{Rect::spanning(*options.target, *options.target)}
                             : goals_of(search.cursor.game())) {
  const Vec2 spawn = position(search.cursor.row());
  bounds = bounds_of(search.cursor.game(), spawn, targets);
  const int rate = tick_rate(search.game.info, search.setup.params);
  shortest_hold = std::max((rate + kMostHoldsPerSecond - 1) / kMostHoldsPerSecond, 2);
}

Cursor::Mark RouteProblem::mark_start() const {
  search.rewind();
  search.cursor.step(prefix);
  return search.cursor.mark();
}

double RouteProblem::distance_to_goal(Vec2 position) const {
  double least = targets.empty() ? 0 : std::numeric_limits<double>::max();
  for (const Rect& target : targets) {
    const Vec2 gap{std::max({target.left - position.x, position.x - target.right, 0.0}),
                   std::max({target.top - position.y, position.y - target.bottom, 0.0})};
    least = std::min(least, dot(gap, gap));
  }
  return std::sqrt(least);
}

std::vector<Rect> goals_of(const Instance& game) {
  std::vector<Rect> goals = game.search_hints().goals;
  if (!goals.empty()) return goals;
  for (const Figure& figure : scenery_of(game)) {
    if (figure.look == Look::kGoal) goals.push_back(bounds_around(figure.points));
  }
  return goals;
}

}  // namespace surefoot::solver
