#include "surefoot/harness/solve.hpp"

#include <algorithm>

#include "harness/solve/explore.hpp"
#include "harness/solve/simplify.hpp"

namespace surefoot {
namespace {

using solver::Outcome;
using solver::Quest;

constexpr std::uint64_t kSimplifyTicks = 8'000'000;
/// A game without snapshots is usually a slow one, too.
constexpr std::uint64_t kSimplifyTicksWithoutSnapshots = 1'000'000;
/// In shortest holds. Without it, the slightest drift would leave a replay short of the goal.
constexpr std::size_t kFollowThrough = 3;

/// A new game, which goes forward only.
class Rehearsal {
 public:
  explicit Rehearsal(const Quest& quest)
      : quest_(quest), game_(quest.game.start(quest.setup)), row_(quest.row_width) {
    game_->observe(row_);
  }

  void play(std::span<const Input> inputs) {
    for (const Input& input : inputs) {
      game_->run({&input, 1}, row_);
      died_ = died_ || quest_.columns.dead(row_);
    }
  }

  [[nodiscard]] Outcome::Kind outcome() const {
    return died_ ? Outcome::kDied : quest_.outcome_of(row_).kind;
  }
  [[nodiscard]] Vec2 position() const { return quest_.columns.position(row_); }

 private:
  const Quest& quest_;
  std::unique_ptr<Instance> game_;
  std::vector<double> row_;
  bool died_ = false;
};

Solution search(const Quest& quest) {
  const std::span<const Input> prefix = quest.options.prefix;
  const Outcome::Kind at_start = [&] {
    Rehearsal rehearsal(quest);
    rehearsal.play(prefix);
    return rehearsal.outcome();
  }();
  if (at_start != Outcome::kGoesOn) {
    return {.found = at_start == Outcome::kArrived, .inputs = {prefix.begin(), prefix.end()}};
  }

  Solution solution = solver::explore(quest);
  if (solution.found && solution.ticks_spent < quest.options.budget) {
    const std::uint64_t wanted =
        quest.game.snapshot_size > 0 ? kSimplifyTicks : kSimplifyTicksWithoutSnapshots;
    const std::uint64_t left = quest.options.budget - solution.ticks_spent;
    solution.ticks_spent += solver::simplify(quest, solution.inputs, std::min(wanted, left));
  }
  return solution;
}

/// Keeps the last input held for as long as the level stays finished.
void follow_through(const Quest& quest, Rehearsal& rehearsal, std::vector<Input>& route) {
  const Input last = route.empty() ? Input{} : route.back();
  for (std::size_t tick = 0; tick < kFollowThrough * quest.shortest_hold; ++tick) {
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
  const Quest quest = solver::make_quest(game, setup, options);
  Solution solution = search(quest);

  Rehearsal rehearsal(quest);
  rehearsal.play(solution.inputs);
  solution.end = rehearsal.position();
  if (solution.found && rehearsal.outcome() != Outcome::kArrived) {
    throw Error(game.info.name,
                "a route that the search found fails on a fresh game, so the game isn't "
                "deterministic or its snapshots miss some state; `verify --rewind` on any "
                "recording looks for both");
  }
  if (solution.found && !options.arrived) follow_through(quest, rehearsal, solution.inputs);
  solution.ticks_spent += options.prefix.size() + solution.inputs.size();
  return solution;
}

}  // namespace surefoot
