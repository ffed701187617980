// Walks along a route and tries edits. One is kept if it saves effort and the route still arrives.

#include "harness/search/solve/route_problem.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/same_input.hpp"
#include "harness/search/key_table.hpp"
#include "harness/search/solve/lasting_state.hpp"

namespace surefoot::solver {
namespace {

// Lengths of time are in shortest holds.
/// What a press or release is worth.
constexpr std::int64_t kChangeEffort = 2;
constexpr std::size_t kLongestShortcut = 24;
/// How often a long hold is searched for a place to turn off.
constexpr std::size_t kStopEvery = 3;
constexpr std::size_t kBatch = 8;
/// An edited run is given up if, this long after the edit, it is `kLargestDrift` px from the old
/// one.
constexpr std::size_t kSettling = 12;
constexpr double kLargestDrift = 64;
/// How closely a shortcut must meet the route, in pixels.
constexpr double kJoinSize = 6;
constexpr std::size_t kShortcutsTried = 5;

/// Plays `inputs` in place of the route from the present tick up to `resume`.
struct Edit {
  std::vector<Input> inputs;
  std::size_t resume;
};

struct Shortcut {
  Input move{};
  std::size_t length = 0;
  std::size_t resume = 0;
  /// The effort that it would save.
  std::int64_t gain = 0;
};

struct Waypoint {
  Vec2 position{};
  /// The same for states that a shortcut may join: near each other, and in one lasting state.
  std::uint64_t spot = 0;
};

class Simplifier {
 public:
  Simplifier(const RouteProblem& problem, std::vector<Input>& route, const Budget& budget)
      : problem_(problem),
        route_(route),
        budget_(budget),
        first_(problem.prefix.size()),
        cursor_(problem.search.cursor),
        start_(problem.mark_start()),
        lasting_state_(problem, start_, budget) {}

  void run() {
    cursor_.go_to(start_);
    path_.assign(first_ + 1, waypoint(cursor_.row(), 0));
    for (bool improved = adopt(route_, route_.size()); improved && !budget_.exhausted();) {
      cursor_.unwind_to(start_);
      improved = walk();
    }
  }

 private:
  [[nodiscard]] std::size_t ticks(std::size_t holds) const {
    return holds * problem_.shortest_hold;
  }

  [[nodiscard]] std::size_t end_of_hold(std::size_t tick) const {
    std::size_t end = tick;
    while (end < route_.size() && route_[end] == route_[tick]) ++end;
    return end;
  }

  bool walk() {
    bool improved = false;
    here_ = start_;
    for (now_ = first_; now_ < route_.size() && !budget_.exhausted();) {
      if (try_shortcuts() || try_tidying()) {
        improved = true;
        continue;
      }
      const std::size_t end = end_of_hold(now_);
      const std::size_t next = end - now_ > ticks(kStopEvery + 1) ? now_ + ticks(kStopEvery) : end;
      cursor_.go_to(here_);
      cursor_.step(std::span(route_).subspan(now_, next - now_));
      here_ = cursor_.mark();
      now_ = next;
    }
    return improved;
  }

  bool try_shortcuts() {
    std::vector<Shortcut> found;
    for (const Input move : problem_.moves.all()) {
      if (budget_.exhausted()) break;
      const Shortcut best = best_shortcut(move);
      if (best.gain > 0) found.push_back(best);
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const Shortcut& a, const Shortcut& b) { return a.gain > b.gain; });
    found.resize(std::min(found.size(), kShortcutsTried));
    return std::any_of(found.begin(), found.end(), [&](const Shortcut& shortcut) {
      return try_edit({std::vector(shortcut.length, shortcut.move), shortcut.resume});
    });
  }

  /// Holds `move` from here, to see where that meets a later part of the route.
  Shortcut best_shortcut(Input move) {
    cursor_.go_to(here_);
    const std::span<const double> rows =
        cursor_.run(std::vector(std::min(ticks(kLongestShortcut), route_.size() - now_), move))
            .rows;
    const Outcome outcome = problem_.goal.outcome_of(rows);
    Shortcut best;
    const auto consider = [&](std::size_t length, std::size_t resume) {
      const std::int64_t gain = gain_of_shortcut(move, length, resume);
      if (gain > best.gain) best = {move, length, resume, gain};
    };
    if (outcome.kind == Outcome::kReached) consider(outcome.ticks, route_.size());
    for (std::size_t length = 1; length < outcome.ticks; ++length) {
      const std::size_t* resume = latest_.find(waypoint(rows, length - 1).spot);
      if (resume != nullptr && *resume > now_) consider(length, *resume);
    }
    return best;
  }

  [[nodiscard]] std::int64_t gain_of_shortcut(Input move, std::size_t length,
                                              std::size_t resume) const {
    const bool ends = resume == route_.size();
    const std::int64_t joins = change_effort(input_before(route_, now_), move) +
                               (ends ? 0 : change_effort(move, route_[resume]) + 1);
    const std::int64_t replaced = effort_[ends ? resume : resume + 1] - effort_[now_];
    return replaced - joins - static_cast<std::int64_t>(length);
  }

  /// Edits to the hold that starts here.
  bool try_tidying() {
    const Input held = route_[now_];
    if (now_ > first_ && route_[now_ - 1] == held) return false;
    const std::size_t end = end_of_hold(now_);
    const auto instead = [&](Input input) {
      return try_edit({std::vector(end - now_, input), end});
    };
    if (try_edit({{}, end}) || try_dropping_presses()) return true;
    if (now_ > first_ && instead(route_[now_ - 1])) return true;
    if (end == route_.size()) return false;
    if (instead(route_[end]) || try_trimming(end)) return true;

    // Changing places with the next hold may let either merge with its new neighbour.
    const std::size_t next_end = end_of_hold(end);
    Edit swap{std::vector(next_end - end, route_[end]), next_end};
    swap.inputs.resize(next_end - now_, held);
    return try_edit(swap);
  }

  /// Shortens this hold, alone or together with the next, which may only be undoing it.
  bool try_trimming(std::size_t end) {
    const std::size_t length = end - now_;
    const std::size_t next_length = end_of_hold(end) - end;
    for (std::size_t cut = length / 2; cut >= ticks(1); cut /= 2) {
      const std::vector kept(length - cut, route_[now_]);
      if (try_edit({kept, end}) || (cut <= next_length && try_edit({kept, end + cut}))) return true;
    }
    return false;
  }

  /// A press may last through several holds.
  bool try_dropping_presses() {
    for (std::size_t button = 0; button < problem_.search.game.info.buttons.size(); ++button) {
      Edit edit{{}, now_};
      for (; edit.resume < route_.size() && route_[edit.resume].held(button); ++edit.resume) {
        edit.inputs.emplace_back(route_[edit.resume]).set_button(button, false);
      }
      if (!edit.inputs.empty() && try_edit(edit)) return true;
    }
    return false;
  }

  bool try_edit(const Edit& edit) {
    if (budget_.exhausted() || !worth_playing(edit)) return false;
    cursor_.go_to(here_);
    return adopt(spliced(edit, 0, route_.size()), now_ + edit.inputs.size());
  }

  /// The old ticks from `from` to `to`, with the edit made.
  [[nodiscard]] std::vector<Input> spliced(const Edit& edit, std::size_t from,
                                           std::size_t to) const {
    const Input* old = route_.data();
    std::vector<Input> inputs;
    inputs.reserve(to - from + edit.inputs.size());
    inputs.insert(inputs.end(), old + from, old + now_);
    inputs.insert(inputs.end(), edit.inputs.begin(), edit.inputs.end());
    inputs.insert(inputs.end(), old + edit.resume, old + to);
    return inputs;
  }

  /// Whether it saves effort, and leaves no hold too short. Only the ticks around it can tell.
  [[nodiscard]] bool worth_playing(const Edit& edit) const {
    const std::size_t from = now_ - std::min(now_ - first_, ticks(1));
    const std::size_t to = std::min(edit.resume + ticks(1), route_.size());
    Input held = input_before(route_, from);
    // The edit can't make a hold that began earlier too short.
    std::size_t held_for = ticks(1);
    std::int64_t effort = 0;
    for (const Input& input : spliced(edit, from, to)) {
      effort += 1 + change_effort(held, input);
      if (!same_input(held, input)) {
        if (held_for < ticks(1)) return false;
        held_for = 0;
      }
      held = input;
      ++held_for;
    }
    return effort < effort_[to] - effort_[from];
  }

  /// Plays on from the cursor, and makes `edited` the route if it arrives. From `rejoined` on, its
  /// inputs are the last ones of the old route.
  bool adopt(std::vector<Input> edited, std::size_t rejoined) {
    const std::size_t from = cursor_.tick();
    std::vector<Waypoint> path;
    for (std::size_t tick = from; tick < edited.size();) {
      const std::size_t count = std::min(ticks(kBatch), edited.size() - tick);
      const std::span<const double> rows = cursor_.run(std::span(edited).subspan(tick, count)).rows;
      const Outcome outcome = problem_.goal.outcome_of(rows);
      if (outcome.kind == Outcome::kFailed) return false;
      for (std::size_t i = 0; i < outcome.ticks; ++i) {
        path.push_back(waypoint(rows, i));
      }
      tick += outcome.ticks;
      if (outcome.kind == Outcome::kReached) {
        edited.resize(tick);
        route_ = std::move(edited);
        path_.resize(from + 1);
        path_.insert(path_.end(), path.begin(), path.end());
        index_route();
        return true;
      }
      if (tick < rejoined + ticks(kSettling)) continue;
      const Vec2 apart =
          path.back().position - path_[route_.size() - (edited.size() - tick)].position;
      if (dot(apart, apart) > kLargestDrift * kLargestDrift) return false;
    }
    return false;
  }

  void index_route() {
    effort_.assign(route_.size() + 1, 0);
    latest_ = {};
    for (std::size_t tick = first_; tick < route_.size(); ++tick) {
      effort_[tick + 1] =
          effort_[tick] + 1 + change_effort(input_before(route_, tick), route_[tick]);
      latest_.set(path_[tick].spot, tick);
    }
  }

  Waypoint waypoint(std::span<const double> rows, std::size_t index) {
    const Vec2 at = problem_.position(problem_.row(rows, index));
    const std::uint64_t lasting_state =
        lasting_state_.key(rows.first((index + 1) * problem_.row_width));
    return {at, key_of(band(at.x, kJoinSize), band(at.y, kJoinSize), lasting_state)};
  }

  static Input input_before(std::span<const Input> inputs, std::size_t tick) {
    return tick == 0 ? Input{} : inputs[tick - 1];
  }

  [[nodiscard]] std::int64_t change_effort(Input from, Input to) const {
    if (same_input(from, to)) return 0;
    return controls_between(from, to) * static_cast<std::int64_t>(ticks(kChangeEffort));
  }

  const RouteProblem& problem_;
  std::vector<Input>& route_;
  const Budget& budget_;
  /// The first tick that may be edited.
  std::size_t first_;
  Cursor& cursor_;
  Cursor::Mark start_;
  LastingState lasting_state_;
  /// The tick at which edits are being tried, and its state.
  std::size_t now_ = 0;
  Cursor::Mark here_ = Cursor::kStart;

  /// For each tick of the route.
  std::vector<Waypoint> path_;
  /// Up to that tick: the ticks, and the presses and releases.
  std::vector<std::int64_t> effort_;
  /// The last tick on which the route is at each spot.
  KeyTable<std::size_t> latest_;
};

}  // namespace

void simplify(const RouteProblem& problem, std::vector<Input>& route, const Budget& budget) {
  Simplifier(problem, route, budget).run();
}

}  // namespace surefoot::solver
