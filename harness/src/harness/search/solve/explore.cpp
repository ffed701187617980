// Go back to a promising state, play on at random, and keep the states that are new.

#include "harness/search/solve/explore.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "harness/search/solve/archive.hpp"
#include "harness/search/solve/lasting_state.hpp"

namespace surefoot::solver {
namespace {

/// In shortest holds: about three seconds, which is a run-up and a jump or two.
constexpr std::size_t kRolloutLength = 45;

/// How a rollout plays. Fidgeting gets through tight spots, and steadiness over wide gaps.
struct RolloutPolicy {
  /// How often a move is kept for another hold.
  std::size_t steady_percent;
  /// By how many shortest holds a hold may be longer than one.
  std::size_t spread;
};
constexpr std::array<RolloutPolicy, 4> kPolicies{{{15, 3}, {25, 6}, {45, 8}, {65, 10}}};

constexpr std::uint64_t kRolloutsPerReport = 256;

/// One search, which lasts until memory is full.
class Explorer {
 public:
  /// `spent` is what earlier expeditions took of the budget.
  Explorer(const RouteProblem& problem, std::uint64_t spent)
      : problem_(problem),
        spent_before_(spent),
        cursor_(problem.game, problem.setup),
        start_(mark_start(problem, cursor_)),
        origin_(problem.columns.position(cursor_.row())),
        lasting_state_(problem, cursor_, start_),
        archive_(problem),
        random_(spent),
        jump_(jump_button(problem.game.info)),
        nearest_(start_) {}

  /// `lead` is the nearest run so far, without the prefix.
  Solution run(std::span<const Input> lead) {
    set_out();
    retrace(lead);
    Outcome::Kind outcome = Outcome::kGoesOn;
    for (std::uint64_t turn = 0; outcome != Outcome::kArrived && !out_of_ticks(); ++turn) {
      if (turn > 0 && bytes() > problem_.options.max_bytes) break;
      if (turn % kRolloutsPerReport == 0) report_progress();
      outcome = roll_out();
    }
    const bool found = outcome == Outcome::kArrived;
    if (!found) cursor_.go_to(nearest_);
    std::vector<Input> inputs = cursor_.inputs();
    if (found) inputs.resize(inputs.size() - overshoot_);
    return {.found = found, .inputs = std::move(inputs), .ticks_spent = spent()};
  }

 private:
  void set_out() {
    cursor_.go_to(start_);
    const std::span<const Input> prefix = problem_.options.prefix;
    move_ = problem_.moves.closest_to(prefix.empty() ? Input{} : prefix.back());
    keep_if_new(cursor_.row());
  }

  void retrace(std::span<const Input> lead) {
    for (auto from = lead.begin(); from != lead.end();) {
      const auto to = std::find_if(from, lead.end(), [&](Input input) { return input != *from; });
      hold(problem_.moves.closest_to(*from), to - from);
      from = to;
    }
  }

  Outcome::Kind roll_out() {
    const Node from = archive_.choose(random_);
    const std::uint64_t before = cursor_.ticks_spent();
    cursor_.go_to(from.mark);
    move_ = from.move;
    effort_ = from.effort;

    // Where getting here took a replay, play on for long enough to be worth it.
    const std::size_t shortest = problem_.shortest_hold;
    const std::uint64_t replayed = cursor_.ticks_spent() - before;
    const std::uint64_t end = cursor_.tick() + kRolloutLength * shortest + replayed / 2;
    const RolloutPolicy policy = kPolicies[random_.below(kPolicies.size())];
    Outcome::Kind outcome = Outcome::kGoesOn;
    while (outcome == Outcome::kGoesOn && cursor_.tick() < end) {
      const std::size_t move =
          random_.chance(policy.steady_percent) ? move_ : problem_.moves.after(move_, random_);
      outcome = hold(move, shortest + random_.below(policy.spread * shortest));
    }
    return outcome;
  }

  Outcome::Kind hold(std::size_t move, std::size_t ticks) {
    effort_ += static_cast<std::uint32_t>(ticks + (move == move_ ? 0 : problem_.shortest_hold));
    move_ = move;
    inputs_.assign(ticks, problem_.moves[move]);
    const std::span<const double> rows = cursor_.run(inputs_);
    const Outcome outcome = problem_.outcome_of(rows);
    overshoot_ = ticks - outcome.ticks;
    if (outcome.kind == Outcome::kGoesOn) keep_if_new(rows);
    return outcome.kind;
  }

  /// `rows` end with the present state.
  void keep_if_new(std::span<const double> rows) {
    const std::size_t width = problem_.row_width;
    const Row row = rows.last(width);
    const Vec2 position = problem_.columns.position(row);
    const Row previous = rows.last(std::min(rows.size(), 2 * width));
    const Observation observation{.position = position,
                            .velocity = position - problem_.columns.position(previous),
                            .on_floor = problem_.columns.on_floor(row),
                            .jump_held = jump_ && problem_.moves[move_].held(*jump_),
                            .lasting_state = lasting_state_.key(rows),
                            .tick = cursor_.tick()};
    Node* node = archive_.admit(observation, effort_);
    if (node == nullptr) return;
    last_mark_ = cursor_.mark();
    *node = {last_mark_, static_cast<std::uint32_t>(move_), effort_};

    // With no goal to be near, the best run is the one that got furthest.
    const Vec2 way = position - origin_;
    const double shortfall =
        problem_.goals.empty() ? -dot(way, way) : problem_.distance_to_goal(position);
    if (shortfall < least_shortfall_) {
      least_shortfall_ = shortfall;
      nearest_ = last_mark_;
    }
  }

  [[nodiscard]] std::uint64_t spent() const { return spent_before_ + cursor_.ticks_spent(); }
  [[nodiscard]] bool out_of_ticks() const { return spent() >= problem_.options.budget; }

  /// At the worst moment: while an array doubles, it takes three times its size.
  [[nodiscard]] std::size_t bytes() const {
    const std::size_t snapshots = (last_mark_ + std::size_t{1}) * problem_.game.snapshot_size;
    return snapshots + 3 * (cursor_.bytes() - snapshots + archive_.bytes());
  }

  void report_progress() const {
    const SolveOptions& options = problem_.options;
    if (!options.progress) return;
    options.progress(static_cast<double>(spent()) / static_cast<double>(options.budget));
  }

  const RouteProblem& problem_;
  std::uint64_t spent_before_;
  Cursor cursor_;
  Cursor::Mark start_;
  Vec2 origin_;
  LastingState lasting_state_;
  Archive archive_;
  Random random_;
  std::optional<std::size_t> jump_;

  Cursor::Mark last_mark_ = Cursor::kStart;
  Cursor::Mark nearest_;
  double least_shortfall_ = std::numeric_limits<double>::infinity();

  /// Of the run that the cursor is on. Effort counts its ticks and its changes of move.
  std::size_t move_ = 0;
  std::uint32_t effort_ = 0;
  /// Ticks of the last hold that came after its outcome.
  std::size_t overshoot_ = 0;
  std::vector<Input> inputs_;
};

}  // namespace

Solution explore(const RouteProblem& problem) {
  Solution best = Explorer(problem, 0).run({});
  while (!best.found && best.ticks_spent < problem.options.budget) {
    // Memory was full. Forget all but the nearest run.
    const auto lead = std::span(best.inputs).subspan(problem.options.prefix.size());
    best = Explorer(problem, best.ticks_spent).run(lead);
  }
  return best;
}

}  // namespace surefoot::solver
