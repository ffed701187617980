#include "surefoot/harness/solve.hpp"

#include <algorithm>

#include "harness/search/solve/route_problem.hpp"

namespace surefoot {
namespace solver {
namespace {

constexpr std::uint64_t kSimplifyTicks = 8'000'000;
/// A game without snapshots is usually a slow one, too.
constexpr std::uint64_t kSimplifyTicksWithoutSnapshots = 1'000'000;
/// In shortest holds. Without it, the slightest drift would leave a replay short of the goal.
constexpr std::size_t kFollowThrough = 3;

/// Plays `inputs` from the cursor's state. A failure on the way counts, but only an arrival at the
/// end.
Outcome::Kind outcome_after(const RouteProblem& problem, std::span<const Input> inputs) {
  const auto [start, rows] = problem.search.cursor.run(inputs);
  Outcome::Kind outcome = problem.goal.outcome_of(start).kind;
  for (std::size_t i = 0; i < inputs.size() && (i == 0 || outcome != Outcome::kFailed); ++i) {
    outcome = problem.goal.outcome_of(problem.row(rows, i)).kind;
  }
  return outcome;
}

Solution search_from_prefix(const RouteProblem& problem, const Budget& whole) {
  const std::span<const Input> prefix = problem.prefix;
  if (const Outcome::Kind outcome = outcome_after(problem, prefix); outcome != Outcome::kOpen) {
    return {.found = outcome == Outcome::kReached, .inputs = {prefix.begin(), prefix.end()}};
  }
  const Budget budget = whole.part(whole.total());
  Solution solution = explore(problem, budget);
  if (solution.found && !budget.exhausted()) {
    const std::uint64_t wanted =
        problem.search.cursor.has_snapshots() ? kSimplifyTicks : kSimplifyTicksWithoutSnapshots;
    simplify(problem, solution.inputs, budget.part(std::min(wanted, budget.left())));
  }
  return solution;
}

/// Keeps the last input held for as long as the level stays finished.
void follow_through(const RouteProblem& problem, std::vector<Input>& route) {
  const std::vector held(kFollowThrough * problem.shortest_hold,
                         route.empty() ? Input{} : route.back());
  const std::span<const double> rows = problem.search.cursor.run(held).rows;
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (problem.goal.outcome_of(problem.row(rows, i)).kind != Outcome::kReached) return;
    route.push_back(held[i]);
  }
}

}  // namespace

Solution find_route(Search& search, const SolveOptions& options, const Budget& budget,
                    std::span<const KnownHold> known) {
  search.rewind();
  search.cursor.read_columns(all_columns(search.cursor.fields()));
  const RouteProblem problem(search, options, known);
  Solution solution = search_from_prefix(problem, budget);
  solution.ticks_spent = budget.spent() + solution.inputs.size();

  search.renew();
  const Outcome::Kind outcome = outcome_after(problem, solution.inputs);
  solution.end = problem.position(search.cursor.row());
  if (solution.found && outcome != Outcome::kReached) throw unrepeatable_route(search.game.info);
  if (solution.found && !options.arrived) follow_through(problem, solution.inputs);
  return solution;
}

}  // namespace solver

std::vector<Rect> known_goals(const GameType& game, const Setup& setup) {
  return solver::goals_of(*game.start(setup));
}

Solution solve(const GameType& game, const Setup& setup, const SolveOptions& options) {
  require_roles(game.info, "solve", {GameRole::kPosition});
  if (!options.arrived) require_roles(game.info, "solve", {GameRole::kFinished});
  Search search(game, setup, {options.budget, options.max_bytes, options.progress});
  return solver::find_route(search, options, search.budget);
}

}  // namespace surefoot
