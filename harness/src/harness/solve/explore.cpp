// Go back to a promising state, play on at random, and keep the states that are new.

#include "harness/solve/explore.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "harness/solve/archive.hpp"
#include "harness/solve/situation.hpp"

namespace surefoot::solver {
namespace {

/// In shortest holds: about three seconds, which is a run-up and a jump or two.
constexpr std::size_t kRolloutLength = 45;

/// How a rollout plays. Fidgeting gets through tight spots, and steadiness over wide gaps.
struct Temper {
  /// How often a move is kept for another hold.
  std::size_t steady_percent;
  /// By how many shortest holds a hold may be longer than one.
  std::size_t spread;
};
constexpr std::array<Temper, 4> kTempers{{{15, 3}, {25, 6}, {45, 8}, {65, 10}}};

constexpr std::uint64_t kRolloutsPerReport = 256;

/// One search, which lasts until memory is full.
class Expedition {
 public:
  /// `spent` is what earlier expeditions took of the budget.
  Expedition(const Quest& quest, std::uint64_t spent)
      : quest_(quest),
        spent_before_(spent),
        cursor_(quest.game, quest.setup),
        start_(mark_start(quest, cursor_)),
        origin_(quest.columns.position(cursor_.row())),
        situation_(quest, cursor_, start_),
        archive_(quest),
        dice_(spent),
        jump_(jump_button(quest.game.info)),
        nearest_(start_) {}

  /// `lead` is the nearest run so far, without the prefix.
  Solution run(std::span<const Input> lead) {
    set_out();
    retrace(lead);
    Outcome::Kind outcome = Outcome::kGoesOn;
    for (std::uint64_t turn = 0; outcome != Outcome::kArrived && !out_of_ticks(); ++turn) {
      if (turn > 0 && bytes() > quest_.options.max_bytes) break;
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
    const std::span<const Input> prefix = quest_.options.prefix;
    move_ = quest_.moves.closest_to(prefix.empty() ? Input{} : prefix.back());
    keep_if_new(cursor_.row());
  }

  void retrace(std::span<const Input> lead) {
    for (auto from = lead.begin(); from != lead.end();) {
      const auto to = std::find_if(from, lead.end(), [&](Input input) { return input != *from; });
      hold(quest_.moves.closest_to(*from), to - from);
      from = to;
    }
  }

  Outcome::Kind roll_out() {
    const Foothold from = archive_.choose(dice_);
    const std::uint64_t before = cursor_.ticks_spent();
    cursor_.go_to(from.mark);
    move_ = from.move;
    effort_ = from.effort;

    // Where getting here took a replay, play on for long enough to be worth it.
    const std::size_t shortest = quest_.shortest_hold;
    const std::uint64_t replayed = cursor_.ticks_spent() - before;
    const std::uint64_t end = cursor_.tick() + kRolloutLength * shortest + replayed / 2;
    const Temper temper = kTempers[dice_.roll(kTempers.size())];
    Outcome::Kind outcome = Outcome::kGoesOn;
    while (outcome == Outcome::kGoesOn && cursor_.tick() < end) {
      const std::size_t move =
          dice_.chance(temper.steady_percent) ? move_ : quest_.moves.after(move_, dice_);
      outcome = hold(move, shortest + dice_.roll(temper.spread * shortest));
    }
    return outcome;
  }

  Outcome::Kind hold(std::size_t move, std::size_t ticks) {
    effort_ += static_cast<std::uint32_t>(ticks + (move == move_ ? 0 : quest_.shortest_hold));
    move_ = move;
    inputs_.assign(ticks, quest_.moves[move]);
    const std::span<const double> rows = cursor_.run(inputs_);
    const Outcome outcome = quest_.outcome_of(rows);
    overshoot_ = ticks - outcome.ticks;
    if (outcome.kind == Outcome::kGoesOn) keep_if_new(rows);
    return outcome.kind;
  }

  /// `rows` end with the present state.
  void keep_if_new(std::span<const double> rows) {
    const std::size_t width = quest_.row_width;
    const Row row = rows.last(width);
    const Vec2 position = quest_.columns.position(row);
    const Row previous = rows.last(std::min(rows.size(), 2 * width));
    const Sighting sighting{.position = position,
                            .velocity = position - quest_.columns.position(previous),
                            .on_floor = quest_.columns.on_floor(row),
                            .jump_held = jump_ && quest_.moves[move_].held(*jump_),
                            .situation = situation_.key(rows),
                            .tick = cursor_.tick()};
    Foothold* foothold = archive_.admit(sighting, effort_);
    if (foothold == nullptr) return;
    last_mark_ = cursor_.mark();
    *foothold = {last_mark_, static_cast<std::uint32_t>(move_), effort_};

    // With no goal to be near, the best run is the one that got furthest.
    const Vec2 way = position - origin_;
    const double shortfall =
        quest_.goals.empty() ? -dot(way, way) : quest_.distance_to_goal(position);
    if (shortfall < least_shortfall_) {
      least_shortfall_ = shortfall;
      nearest_ = last_mark_;
    }
  }

  [[nodiscard]] std::uint64_t spent() const { return spent_before_ + cursor_.ticks_spent(); }
  [[nodiscard]] bool out_of_ticks() const { return spent() >= quest_.options.budget; }

  /// At the worst moment: while an array doubles, it takes three times its size.
  [[nodiscard]] std::size_t bytes() const {
    const std::size_t snapshots = (last_mark_ + std::size_t{1}) * quest_.game.snapshot_size;
    return snapshots + 3 * (cursor_.bytes() - snapshots + archive_.bytes());
  }

  void report_progress() const {
    const SolveOptions& options = quest_.options;
    if (!options.progress) return;
    options.progress(static_cast<double>(spent()) / static_cast<double>(options.budget));
  }

  const Quest& quest_;
  std::uint64_t spent_before_;
  Cursor cursor_;
  Cursor::Mark start_;
  Vec2 origin_;
  Situation situation_;
  Archive archive_;
  Dice dice_;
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

Solution explore(const Quest& quest) {
  Solution best = Expedition(quest, 0).run({});
  while (!best.found && best.ticks_spent < quest.options.budget) {
    // Memory was full. Forget all but the nearest run.
    const auto lead = std::span(best.inputs).subspan(quest.options.prefix.size());
    best = Expedition(quest, best.ticks_spent).run(lead);
  }
  return best;
}

}  // namespace surefoot::solver
