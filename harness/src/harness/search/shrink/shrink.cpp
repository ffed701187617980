#include "harness/search/shrink/shrink.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/compare/predicate.hpp"
#include "harness/search/explore/findings.hpp"

namespace surefoot {
namespace {

/// A larger budget rarely gives a shorter script.
constexpr std::uint64_t kMostShrinkTicks = 30'000'000;
/// In shortest holds: what one line of a script is worth.
constexpr std::size_t kLineEffort = 4;

/// Edits a run for as long as that saves effort and the event still happens. It knows nothing of
/// places, so it serves any event.
class Reducer {
 public:
  Reducer(const solver::RouteProblem& problem, std::vector<Input>& run)
      : problem_(problem), cursor_(problem.search.cursor), run_(run) {}

  /// Plays on from the cursor. Gives the number of inputs up to the event, if it happens.
  std::optional<std::size_t> ticks_to_event(std::span<const Input> inputs) {
    constexpr std::size_t kBatchTicks = 256;
    for (std::size_t tick = cursor_.tick(); tick < inputs.size(); tick += kBatchTicks) {
      const auto batch = inputs.subspan(tick, std::min(kBatchTicks, inputs.size() - tick));
      const Outcome outcome = problem_.goal.outcome_of(cursor_.run(batch).rows);
      if (outcome.kind == Outcome::kReached) return tick + outcome.ticks;
    }
    return std::nullopt;
  }

  /// Delta debugging: large pieces first, and smaller ones when no large one can go.
  void reduce(const Budget& budget) {
    for (std::size_t size = run_.size(); size > 0 && !budget.exhausted(); size /= 2) {
      while (edit_pieces(size, budget)) size = std::min(size, run_.size());
    }
    for (bool improved = true; improved && !budget.exhausted();) improved = edit_pieces(0, budget);
  }

 private:
  /// With a `size` of 0, each hold is a piece.
  bool edit_pieces(std::size_t size, const Budget& budget) {
    bool improved = false;
    problem_.search.rewind();
    here_ = Cursor::kStart;
    for (std::size_t first = 0; first < run_.size() && !budget.exhausted();) {
      std::size_t end = std::min(first + std::max<std::size_t>(size, 1), run_.size());
      while (size == 0 && end < run_.size() && run_[end] == run_[first]) ++end;
      if (try_edits(first, end)) {
        improved = true;
        continue;
      }
      cursor_.go_to(here_);
      cursor_.step(std::span(run_).subspan(first, end - first));
      here_ = cursor_.mark();
      first = end;
    }
    return improved;
  }

  bool try_edits(std::size_t first, std::size_t end) {
    const std::size_t ticks = end - first;
    const Input before = first == 0 ? Input{} : run_[first - 1];
    // A stick gives a new line on every tick, unless it is taken as keys.
    std::vector<Input> as_keys(run_.begin() + static_cast<std::ptrdiff_t>(first),
                               run_.begin() + static_cast<std::ptrdiff_t>(end));
    for (Input& input : as_keys) {
      for (std::int16_t& tilt : input.axes) {
        tilt = static_cast<std::int16_t>(std::clamp(2 * tilt / kAxisScale, -1, 1) * kAxisScale);
      }
    }
    return try_edit(first, end, {}) || try_edit(first, end, std::vector<Input>(ticks)) ||
           try_edit(first, end, std::vector(ticks, before)) || try_edit(first, end, as_keys);
  }

  bool try_edit(std::size_t first, std::size_t end, std::span<const Input> instead) {
    const std::span<const Input> run = run_;
    std::vector<Input> edited(run.begin(), run.begin() + static_cast<std::ptrdiff_t>(first));
    edited.insert(edited.end(), instead.begin(), instead.end());
    edited.insert(edited.end(), run.begin() + static_cast<std::ptrdiff_t>(end), run.end());
    if (effort_of(edited) >= effort_of(run)) return false;
    cursor_.go_to(here_);
    const std::optional<std::size_t> ticks = ticks_to_event(edited);
    if (!ticks) return false;
    edited.resize(*ticks);
    run_ = std::move(edited);
    return true;
  }

  [[nodiscard]] std::size_t effort_of(std::span<const Input> inputs) const {
    std::size_t changes = 0;
    for (std::size_t tick = 0; tick < inputs.size(); ++tick) {
      if (inputs[tick] != (tick == 0 ? Input{} : inputs[tick - 1])) ++changes;
    }
    return inputs.size() + changes * kLineEffort * problem_.shortest_hold;
  }

  const solver::RouteProblem& problem_;
  Cursor& cursor_;
  std::vector<Input>& run_;
  /// The start of the piece that is being edited.
  Cursor::Mark here_ = Cursor::kStart;
};

}  // namespace

std::optional<Shrunk> shrink(const GameType& game, const Setup& setup,
                             std::span<const Input> inputs, const Expectation& keep,
                             const Budget::Limits& limits) {
  Search search(game, setup,
                {std::min(limits.ticks, kMostShrinkTicks), limits.bytes, limits.progress});
  const Predicate condition = bind_condition(keep, search.cursor.fields());
  const auto happens = [&](Row row) { return holds(condition, row); };
  if (happens(search.cursor.row())) return Shrunk{};

  solver::RouteProblem problem(search, {}, {});
  problem.goal = Goal::reach(game.info.roles, search.cursor.fields(), happens);
  std::vector<Input> run(inputs.begin(), inputs.end());
  Reducer reducer(problem, run);
  const std::optional<std::size_t> first_tick = reducer.ticks_to_event(inputs);
  if (!first_tick) return std::nullopt;
  run.resize(*first_tick);

  // No edit turns a long way round into the straight one, but a search from the start may find it.
  const Budget& budget = search.budget;
  if (find_column(search.cursor.fields(), game.info.roles.x)) {
    const Cursor::Mark start = problem.mark_start();
    mapping::Map map = mapping::blank_map(problem, start);
    mapping::Mapper mapper(problem, map, start, happens);
    if (auto route = mapper.shortest_route(budget.part(budget.left() / 3), run.size())) {
      run = std::move(*route);
    }
  }
  reducer.reduce(budget.part(budget.left() / 2));
  solver::simplify(problem, run, budget.part(budget.left() / 2));
  const Budget last = budget.part(budget.left() / 2);
  reducer.reduce(last);
  const bool is_complete = !last.exhausted();
  run = mapping::show_event(problem, std::move(run), happens, budget.left()).inputs;
  return Shrunk{*first_tick, std::move(run), is_complete};
}

}  // namespace surefoot
