#include "surefoot/harness/solve.hpp"

#include <algorithm>

#include "harness/search/solve/explore.hpp"
#include "harness/search/solve/simplify.hpp"

namespace surefoot {
namespace {

using solver::Outcome;
using solver::RouteProblem;

constexpr std::uint64_t kSimplifyTicks = 8'000'000;
/// A game without snapshots is usually a slow one, too.
constexpr std::uint64_t kSimplifyTicksWithoutSnapshots = 1'000'000;
/// In shortest holds. Without it, the slightest drift would leave a replay short of the goal.
constexpr std::size_t kFollowThrough = 3;

/// A new game, which goes forward only.
class Rehearsal {
 public:
  explicit Rehearsal(const RouteProblem& problem)
      : problem_(problem), game_(problem.game.start(problem.setup)), row_(problem.row_width) {
    game_->observe(row_);
  }

  void play(std::span<const Input> inputs) {
    for (const Input& input : inputs) {
      game_->run({&input, 1}, row_);
      died_ = died_ || problem_.columns.dead(row_);
    }
  }

  [[nodiscard]] Outcome::Kind outcome() const {
    return died_ ? Outcome::kDied : problem_.outcome_of(row_).kind;
  }
  [[nodiscard]] Vec2 position() const { return problem_.columns.position(row_); }

 private:
  const RouteProblem& problem_;
  std::unique_ptr<Instance> game_;
  std::vector<double> row_;
  bool died_ = false;
};

Solution search(const RouteProblem& problem) {
  const std::span<const Input> prefix = problem.options.prefix;
  const Outcome::Kind at_start = [&] {
    Rehearsal rehearsal(problem);
    rehearsal.play(prefix);
    return rehearsal.outcome();
  }();
  if (at_start != Outcome::kGoesOn) {
    return {.found = at_start == Outcome::kArrived, .inputs = {prefix.begin(), prefix.end()}};
  }

  Solution solution = solver::explore(problem);
  if (solution.found && solution.ticks_spent < problem.options.budget) {
    const std::uint64_t wanted =
        problem.game.snapshot_size > 0 ? kSimplifyTicks : kSimplifyTicksWithoutSnapshots;
    const std::uint64_t left = problem.options.budget - solution.ticks_spent;
    solution.ticks_spent += solver::simplify(problem, solution.inputs, std::min(wanted, left));
  }
  return solution;
}

/// Keeps the last input held for as long as the level stays finished.
void follow_through(const RouteProblem& problem, Rehearsal& rehearsal, std::vector<Input>& route) {
  const Input last = route.empty() ? Input{} : route.back();
  for (std::size_t tick = 0; tick < kFollowThrough * problem.shortest_hold; ++tick) {
    rehearsal.play({&last, 1});
    if (rehearsal.outcome() != Outcome::kArrived) return;
    route.push_back(last);
  }
}

}  // namespace

std::vector<Rect> known_goals(const GameType& game, const Setup& setup) {
  return solver::goals_of(*game.start(setup));
}

Solution solve(const GameType& game, const Setup& setup, const SolveOptions& options) {
  require_roles(game.info, "solve", {GameRole::kPosition});
  if (!options.arrived) require_roles(game.info, "solve", {GameRole::kFinished});
  const RouteProblem problem = solver::make_problem(game, setup, options);
  Solution solution = search(problem);

  Rehearsal rehearsal(problem);
  rehearsal.play(solution.inputs);
  solution.end = rehearsal.position();
  if (solution.found && rehearsal.outcome() != Outcome::kArrived) {
    throw Error(game.info.name,
                "a route that the search found fails on a fresh game, so the game isn't "
                "deterministic or its snapshots miss some state; `verify --rewind` on any "
                "recording looks for both");
  }
  if (solution.found && !options.arrived) follow_through(problem, rehearsal, solution.inputs);
  solution.ticks_spent += options.prefix.size() + solution.inputs.size();
  return solution;
}

}  // namespace surefoot
