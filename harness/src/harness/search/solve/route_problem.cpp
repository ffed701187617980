#include "harness/search/solve/route_problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "harness/run/bounds.hpp"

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

Outcome RouteProblem::outcome_of(std::span<const double> rows) const {
  std::size_t ticks = 0;
  while (ticks * row_width < rows.size()) {
    const Row now = row(rows, ticks++);
    if (columns.dead(now)) return {Outcome::kDied, ticks};
    if (options.arrived ? options.arrived(now) : columns.finished(now)) {
      return {Outcome::kArrived, ticks};
    }
  }
  return {Outcome::kGoesOn, ticks};
}

double RouteProblem::distance_to_goal(Vec2 position) const {
  double least = goals.empty() ? 0 : std::numeric_limits<double>::max();
  for (const Rect& goal : goals) {
    const Vec2 gap{std::max({goal.left - position.x, position.x - goal.right, 0.0}),
                   std::max({goal.top - position.y, position.y - goal.bottom, 0.0})};
    least = std::min(least, dot(gap, gap));
  }
  return std::sqrt(least);
}

Cursor::Mark mark_start(const RouteProblem& problem, Cursor& cursor) {
  cursor.step(problem.options.prefix);
  return cursor.mark();
}

std::vector<Rect> goals_of(const Instance& game) {
  std::vector<Rect> goals = game.search_hints().goals;
  if (!goals.empty()) return goals;
  for (const Figure& figure : scenery_of(game)) {
    if (figure.look == Look::kGoal) goals.push_back(bounds_around(figure.points));
  }
  return goals;
}

RouteProblem make_problem(const GameType& game, const Setup& setup, const SolveOptions& options) {
  const std::unique_ptr<Instance> instance = game.start(setup);
  const RoleColumns columns(game.info.roles, instance->fields());
  std::vector<double> row(instance->fields().size());
  instance->observe(row);

  SearchHints hints = instance->search_hints();
  std::vector<Rect> goals = options.target
                                ? std::vector{Rect::spanning(*options.target, *options.target)}
                                : goals_of(*instance);
  const Rect bounds = bounds_of(*instance, columns.position(row), goals);
  const int rate = tick_rate(game.info, setup.params);
  const int shortest_hold = (rate + kMostHoldsPerSecond - 1) / kMostHoldsPerSecond;
  return {.game = game,
          .setup = setup,
          .options = options,
          .row_width = row.size(),
          .columns = columns,
          .moves = Moves(game.info, std::move(hints.moves)),
          .goals = std::move(goals),
          .bounds = bounds,
          .period = hints.period,
          .shortest_hold = static_cast<std::size_t>(std::max(shortest_hold, 2))};
}

}  // namespace surefoot::solver
