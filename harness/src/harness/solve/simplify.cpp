// Walks along a route and tries edits. One is kept if it saves effort and the route still arrives.

#include "harness/solve/simplify.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "harness/solve/key_table.hpp"
#include "harness/solve/situation.hpp"

namespace surefoot::solver {
namespace {

// Lengths of time are in shortest holds.
/// What a press or release is worth.
constexpr std::int64_t kChangeEffort = 2;
constexpr std::size_t kLongestShortcut = 24;
/// How often a long hold is searched for a place to turn off.
constexpr std::size_t kStopEvery = 3;
constexpr std::size_t kBatch = 8;
/// An edited run is given up if, this long after the edit, it is `kAstray` px from the old one.
constexpr std::size_t kSettling = 12;
constexpr double kAstray = 64;
/// How closely a shortcut must meet the route, in pixels.
constexpr double kJoinSize = 6;
constexpr std::size_t kShortcutsTried = 5;

/// Plays `inputs` in place of the route from the present tick up to `resume`.
struct Edit {
  std::vector<Input> inputs;
  std::size_t resume;
};

class Simplifier {
 public:
  Simplifier(const Quest& quest, std::vector<Input>& route, std::uint64_t budget)
      : quest_(quest),
        route_(route),
        budget_(budget),
        first_(quest.options.prefix.size()),
        cursor_(quest.game, quest.setup) {}

  std::uint64_t run() {
    cursor_.step(quest_.options.prefix);
    const Cursor::Mark start = cursor_.mark();
    path_.assign(first_ + 1, quest_.columns.position(cursor_.row()));
    if (!adopt(route_, route_.size())) return cursor_.ticks_spent();
    for (bool improved = true; improved && in_budget();) {
      cursor_.unwind_to(start);
      improved = walk(start);
    }
    return cursor_.ticks_spent();
  }

 private:
  [[nodiscard]] bool in_budget() const { return cursor_.ticks_spent() < budget_; }
  [[nodiscard]] std::size_t ticks(std::size_t holds) const { return holds * quest_.shortest_hold; }

  [[nodiscard]] std::size_t end_of_hold(std::size_t tick) const {
    std::size_t end = tick;
    while (end < route_.size() && route_[end] == route_[tick]) ++end;
    return end;
  }

  bool walk(Cursor::Mark start) {
    bool improved = false;
    here_ = start;
    for (now_ = first_; now_ < route_.size() && in_budget();) {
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

  /// Holds each move from here, and joins the route wherever that meets a later part of it.
  bool try_shortcuts() {
    std::vector<std::pair<std::int64_t, Edit>> found;
    for (const Input move : quest_.moves.all()) {
      if (!in_budget()) break;
      std::vector<Input> held(std::min(ticks(kLongestShortcut), route_.size() - now_), move);
      cursor_.go_to(here_);
      const std::span<const double> rows = cursor_.run(held);
      const Outcome outcome = quest_.outcome_of(rows);
      std::int64_t best_gain = 0;
      std::size_t best_length = 0;
      std::size_t best_resume = 0;
      for (std::size_t length = 1; length <= outcome.ticks; ++length) {
        std::size_t resume =
            latest_.find(spot(quest_.columns.position(quest_.row(rows, length - 1))));
        if (length == outcome.ticks && outcome.kind == Outcome::kDied) break;
        if (length == outcome.ticks && outcome.kind == Outcome::kArrived) resume = route_.size();
        if (resume == KeyTable::kAbsent || resume <= now_) continue;
        const std::int64_t gain = gain_of_shortcut(move, length, resume);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best_length = length;
        best_resume = resume;
      }
      held.resize(best_length);
      if (best_gain > 0) found.push_back({best_gain, {std::move(held), best_resume}});
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    found.resize(std::min(found.size(), kShortcutsTried));
    return std::any_of(found.begin(), found.end(),
                       [&](const auto& shortcut) { return try_edit(shortcut.second); });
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
    if (instead(route_[end])) return true;

    // Changing places with the next hold may let either merge with its new neighbour.
    const std::size_t next_end = end_of_hold(end);
    Edit swap{std::vector(next_end - end, route_[end]), next_end};
    swap.inputs.resize(next_end - now_, held);
    return try_edit(swap);
  }

  /// A press may last through several holds.
  bool try_dropping_presses() {
    for (std::size_t button = 0; button < quest_.game.info.buttons.size(); ++button) {
      Edit edit{{}, now_};
      for (; edit.resume < route_.size() && route_[edit.resume].held(button); ++edit.resume) {
        edit.inputs.emplace_back(route_[edit.resume]).set_button(button, false);
      }
      if (!edit.inputs.empty() && try_edit(edit)) return true;
    }
    return false;
  }

  bool try_edit(const Edit& edit) {
    const std::span<const Input> old = route_;
    std::vector<Input> edited(old.first(now_).begin(), old.first(now_).end());
    edited.insert(edited.end(), edit.inputs.begin(), edit.inputs.end());
    const std::size_t rejoined = edited.size();
    edited.insert(edited.end(), old.subspan(edit.resume).begin(), old.end());
    if (!in_budget() || !playable(edited) || efforts_of(edited).back() >= effort_.back()) {
      return false;
    }
    cursor_.go_to(here_);
    return adopt(std::move(edited), rejoined);
  }

  /// Plays on from the cursor, and makes `edited` the route if it arrives. From `rejoined` on, its
  /// inputs are the last ones of the old route.
  bool adopt(std::vector<Input> edited, std::size_t rejoined) {
    const std::size_t from = cursor_.tick();
    std::vector<Vec2> path;
    for (std::size_t tick = from; tick < edited.size();) {
      const std::size_t count = std::min(ticks(kBatch), edited.size() - tick);
      const std::span<const double> rows = cursor_.run(std::span(edited).subspan(tick, count));
      const Outcome outcome = quest_.outcome_of(rows);
      if (outcome.kind == Outcome::kDied) return false;
      for (std::size_t i = 0; i < outcome.ticks; ++i) {
        path.push_back(quest_.columns.position(quest_.row(rows, i)));
      }
      tick += outcome.ticks;
      if (outcome.kind == Outcome::kArrived) {
        edited.resize(tick);
        route_ = std::move(edited);
        path_.resize(from + 1);
        path_.insert(path_.end(), path.begin(), path.end());
        index_route();
        return true;
      }
      if (tick < rejoined + ticks(kSettling)) continue;
      const Vec2 apart = path.back() - path_[route_.size() - (edited.size() - tick)];
      if (dot(apart, apart) > kAstray * kAstray) return false;
    }
    return false;
  }

  void index_route() {
    effort_ = efforts_of(route_);
    latest_ = {};
    for (std::size_t tick = first_; tick < route_.size(); ++tick) {
      latest_.set(spot(path_[tick]), static_cast<std::uint32_t>(tick));
    }
  }

  static std::uint64_t spot(Vec2 at) {
    return key_of(band(at.x, kJoinSize), band(at.y, kJoinSize));
  }

  static Input input_before(std::span<const Input> inputs, std::size_t tick) {
    return tick == 0 ? Input{} : inputs[tick - 1];
  }

  [[nodiscard]] std::int64_t change_effort(Input from, Input to) const {
    if (from == to) return 0;
    return controls_between(from, to) * static_cast<std::int64_t>(ticks(kChangeEffort));
  }

  /// Up to each tick: the ticks, and the presses and releases.
  [[nodiscard]] std::vector<std::int64_t> efforts_of(std::span<const Input> inputs) const {
    std::vector<std::int64_t> efforts(inputs.size() + 1);
    for (std::size_t tick = first_; tick < inputs.size(); ++tick) {
      efforts[tick + 1] =
          efforts[tick] + 1 + change_effort(input_before(inputs, tick), inputs[tick]);
    }
    return efforts;
  }

  /// No hold is too short, but for the last, which the arrival cuts off.
  [[nodiscard]] bool playable(std::span<const Input> inputs) const {
    std::size_t began = first_;
    for (std::size_t tick = first_ + 1; tick < inputs.size(); ++tick) {
      if (inputs[tick] == inputs[began]) continue;
      if (tick - began < quest_.shortest_hold) return false;
      began = tick;
    }
    return true;
  }

  const Quest& quest_;
  std::vector<Input>& route_;
  std::uint64_t budget_;
  /// The first tick that may be edited.
  std::size_t first_;
  Cursor cursor_;
  /// The tick at which edits are being tried, and its state.
  std::size_t now_ = 0;
  Cursor::Mark here_ = Cursor::kStart;

  /// For each tick of the route.
  std::vector<Vec2> path_;
  std::vector<std::int64_t> effort_;
  /// The last tick on which the route is at each spot.
  KeyTable latest_;
};

}  // namespace

std::uint64_t simplify(const Quest& quest, std::vector<Input>& route, std::uint64_t budget) {
  return Simplifier(quest, route, budget).run();
}

}  // namespace surefoot::solver
