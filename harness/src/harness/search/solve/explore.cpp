// Go back to a promising state, play on at random, and keep the states that are new.

#include "harness/search/solve/route_problem.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "harness/search/solve/archive.hpp"
#include "harness/search/solve/lasting_state.hpp"

namespace surefoot::solver {
namespace {

/// In shortest holds: about three seconds, which is a run-up and a jump or two.
constexpr std::size_t kRolloutLength = 45;

/// How a rollout plays. Short holds get through tight spots, and long ones over wide gaps.
struct RolloutPolicy {
  /// How often a move is kept for another hold.
  std::size_t steady_percent;
  /// By how many shortest holds a hold may be longer than one.
  std::size_t spread;
};
constexpr std::array<RolloutPolicy, 4> kPolicies{{{15, 3}, {25, 6}, {45, 8}, {65, 10}}};

constexpr std::size_t kImitationPercent = 60;
constexpr std::size_t kVariationPercent = 25;
/// In pixels. This far from the known run, its inputs mean nothing.
constexpr double kAstray = 48;

constexpr std::uint64_t kRolloutsPerReport = 256;

/// One search, which lasts until memory is full.
class Explorer {
 public:
  Explorer(const RouteProblem& problem, const Budget& budget)
      : problem_(problem),
        budget_(budget),
        cursor_(problem.search.cursor),
        random_(budget.spent()),
        start_(problem.mark_start()),
        origin_(problem.position(cursor_.row())),
        lasting_state_(problem, start_, budget),
        archive_(problem),
        jump_(jump_button(problem.search.game.info)),
        nearest_(start_) {}

  /// `lead` is the nearest run so far, without the prefix.
  Solution run(std::span<const Input> lead) {
    keep_start();
    retrace(lead);
    Outcome::Kind outcome = Outcome::kOpen;
    for (std::uint64_t turn = 0; outcome != Outcome::kReached && !budget_.exhausted(); ++turn) {
      if (turn > 0 && budget_.memory_is_full(archive_.bytes())) break;
      if (turn % kRolloutsPerReport == 0) budget_.report_progress();
      outcome = roll_out();
    }
    const bool found = outcome == Outcome::kReached;
    if (!found) cursor_.go_to(nearest_);
    std::vector<Input> inputs = cursor_.inputs();
    if (found) inputs.resize(inputs.size() - overshoot_);
    return {.found = found, .inputs = std::move(inputs)};
  }

 private:
  void keep_start() {
    cursor_.go_to(start_);
    const std::span<const Input> prefix = problem_.prefix;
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
    Outcome::Kind outcome = Outcome::kOpen;
    if (!problem_.known.empty() && random_.chance(kImitationPercent)) return imitate(end);
    while (outcome == Outcome::kOpen && cursor_.tick() < end) {
      const std::size_t move =
          random_.chance(policy.steady_percent) ? move_ : problem_.moves.after(move_, random_);
      outcome = hold(move, shortest + random_.below(policy.spread * shortest));
    }
    return outcome;
  }

  /// Goes on as the known run did from about here, with some holds a little longer or shorter.
  Outcome::Kind imitate(std::uint64_t end) {
    const Vec2 here = problem_.position(cursor_.row());
    const std::span<const KnownHold> known = problem_.known;
    const auto distance = [&](const KnownHold& it) {
      return dot(it.place - here, it.place - here);
    };
    const auto nearest =
        static_cast<std::size_t>(std::ranges::min_element(known, {}, distance) - known.begin());
    const std::size_t shortest = problem_.shortest_hold;
    Outcome::Kind outcome = Outcome::kOpen;
    for (std::size_t i = std::max<std::size_t>(nearest + random_.below(5), 2) - 2;
         i < known.size() && outcome == Outcome::kOpen && cursor_.tick() < end; ++i) {
      std::size_t ticks = known[i].ticks;
      if (random_.chance(kVariationPercent)) {
        ticks = std::max(ticks + random_.below(2 * shortest + 1), shortest + 1) - shortest;
      }
      outcome = hold(problem_.moves.closest_to(known[i].input), ticks);
      const Vec2 offset =
          problem_.position(cursor_.row()) - known[std::min(i + 1, known.size() - 1)].place;
      if (dot(offset, offset) > kAstray * kAstray) break;
    }
    return outcome;
  }

  Outcome::Kind hold(std::size_t move, std::size_t ticks) {
    effort_ += static_cast<std::uint32_t>(ticks + (move == move_ ? 0 : problem_.shortest_hold));
    move_ = move;
    inputs_.assign(ticks, problem_.moves[move]);
    const std::span<const double> rows = cursor_.run(inputs_).rows;
    const Outcome outcome = problem_.goal.outcome_of(rows);
    overshoot_ = ticks - outcome.ticks;
    if (outcome.kind == Outcome::kOpen) keep_if_new(rows);
    return outcome.kind;
  }

  /// `rows` end with the present state.
  void keep_if_new(std::span<const double> rows) {
    const std::size_t width = problem_.row_width;
    const Row row = rows.last(width);
    const Vec2 position = problem_.position(row);
    const Row previous = rows.last(std::min(rows.size(), 2 * width));
    const Observation observation{.position = position,
                                  .velocity = position - problem_.position(previous),
                                  .on_floor = problem_.goal.columns().on_floor(row),
                                  .jump_held = jump_ && problem_.moves[move_].held(*jump_),
                                  .lasting_state = lasting_state_.key(rows),
                                  .tick = cursor_.tick()};
    Node* node = archive_.admit(observation, effort_);
    if (node == nullptr) return;
    *node = {cursor_.mark(), static_cast<std::uint32_t>(move_), effort_};

    // With no goal to be near, the best run is the one that got furthest.
    const Vec2 way = position - origin_;
    const double shortfall =
        problem_.targets.empty() ? -dot(way, way) : problem_.distance_to_goal(position);
    if (shortfall < least_shortfall_) {
      least_shortfall_ = shortfall;
      nearest_ = node->mark;
    }
  }

  const RouteProblem& problem_;
  const Budget& budget_;
  Cursor& cursor_;
  Random random_;
  Cursor::Mark start_;
  Vec2 origin_;
  LastingState lasting_state_;
  Archive archive_;
  std::optional<std::size_t> jump_;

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

Solution explore(const RouteProblem& problem, const Budget& budget) {
  Solution best = Explorer(problem, budget).run({});
  while (!best.found && !budget.exhausted()) {
    // Memory was full. Forget all but the nearest run.
    problem.search.renew();
    best = Explorer(problem, budget).run(std::span(best.inputs).subspan(problem.prefix.size()));
  }
  return best;
}

}  // namespace surefoot::solver
