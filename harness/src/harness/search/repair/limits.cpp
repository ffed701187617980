#include "harness/search/repair/limits.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "harness/run/role_columns.hpp"

namespace surefoot::repairing {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

class LimitFinder {
 public:
  LimitFinder(const GameInfo& game, std::span<const Expectation> intent,
              std::span<const Input> inputs, const Trace& today, const Trace* recorded)
      : roles_(game.roles),
        jump_(jump_button(game)),
        inputs_(inputs),
        today_(today),
        recorded_(recorded != nullptr && recorded->rows() == today.rows() ? recorded : nullptr),
        on_floor_(find_column(today.fields, roles_.on_floor)) {
    for (const Expectation& expectation : intent) {
      if (expectation.when == When::kNow) timed_.emplace(expectation.tick, &expectation);
    }
    for (std::size_t tick = 0; on_floor_ && tick < today.rows() && !side_view_; ++tick) {
      side_view_ = today.at(tick, *on_floor_) != 0;
    }
  }

  void add(const Expectation& expectation) {
    for (Predicate& part : bind_parts(expectation, today_.fields)) {
      add_part({&expectation, std::move(part)});
    }
  }

  [[nodiscard]] std::vector<Limit> take() { return std::move(limits_); }

 private:
  void add_part(Limit limit) {
    const Expectation& expectation = *limit.expectation;
    const bool now = expectation.when == When::kNow;
    if (now) limit.due = expectation.tick;
    if (limit.predicate.is_simple() &&
        (reads(limit, roles_.dead) || reads(limit, roles_.finished))) {
      const bool must_be_set = satisfies(limit.predicate, 1) != (expectation.when == When::kNever);
      if (reads(limit, roles_.dead) ? must_be_set
                                    : !must_be_set && expectation.when != When::kEventually) {
        limits_.push_back(limit);
      }
      return;
    }
    if (reads(limit, roles_.dead) && asks_for(expectation, roles_.dead, true)) {
      return limits_.push_back(limit);
    }
    if (expectation.when == When::kNever) return add_prohibition(limit);
    if (now && held_all_along(limit) && !bounds_a_place(limit)) add_prohibition(limit);
    if (now) add_walls(limit, roles_.x);
    if (now && !side_view_) add_walls(limit, roles_.y);
    if (!jump_ || !on_floor_) return;
    limit.kind = Limit::Kind::kIfAJumpBreaksIt;
    // In mid-air, the jump may only be taking longer.
    if (now) limit.provided = Predicate{*on_floor_};
    limits_.push_back(limit);
  }

  [[nodiscard]] bool reads(const Limit& limit, const std::string& field) const {
    return std::ranges::any_of(columns_of(limit.predicate), [&](std::size_t column) {
      return today_.fields[column].name == field;
    });
  }

  /// A field in the recorded run. Empty if it isn't known.
  const std::vector<double>& history(const std::string& field) {
    const auto [entry, is_new] = histories_.try_emplace(field);
    const auto column =
        is_new && recorded_ != nullptr ? find_column(recorded_->fields, field) : std::nullopt;
    for (std::size_t tick = 0; column && tick < today_.rows(); ++tick) {
      entry->second.push_back(recorded_->at(tick, *column));
    }
    return entry->second;
  }

  bool never_rose(const std::string& field) {
    const auto [entry, is_new] = never_rose_.try_emplace(field);
    if (is_new) entry->second = std::ranges::is_sorted(history(field), std::greater());
    return entry->second;
  }

  /// In the recorded run. Absent if there is none.
  std::optional<std::size_t> first_tick_against(const Predicate& predicate) {
    std::vector<double> row(today_.row(0).begin(), today_.row(0).end());
    std::vector<std::pair<std::size_t, std::span<const double>>> histories;
    for (const std::size_t column : columns_of(predicate)) {
      histories.emplace_back(column, history(today_.fields[column].name));
    }
    for (std::size_t tick = 0; tick < histories.front().second.size(); ++tick) {
      for (const auto& [column, values] : histories) {
        if (tick < values.size()) row[column] = values[tick];
      }
      if (!holds(predicate, row)) return tick;
    }
    return std::nullopt;
  }

  /// The run has nothing to do for it, so it can only forbid something.
  bool held_all_along(const Limit& limit) {
    if (!holds(limit.predicate, today_.row(0))) return false;
    auto known = std::ranges::find_if(first_ticks_against_, [&](const auto& entry) {
      return same_predicate(entry.first, limit.predicate);
    });
    if (known == first_ticks_against_.end()) {
      known =
          first_ticks_against_.emplace(known, limit.predicate, first_tick_against(limit.predicate));
    }
    return !known->second || *known->second > limit.due;
  }

  /// As `x < 640` does beside `x > 500`: the other bound is what the run must achieve.
  [[nodiscard]] bool bounds_a_place(const Limit& limit) const {
    const auto [first, end] = timed_.equal_range(limit.due);
    return std::any_of(first, end, [&](const auto& other) {
      return std::ranges::any_of(
          bind_parts(*other.second, today_.fields), [&](const Predicate& bound) {
            return bound.is_simple() && limit.predicate.is_simple() &&
                   bound.column == limit.predicate.column && !holds(bound, today_.row(0));
          });
    });
  }

  /// Which of its terms is the bound can't be told, so all that is no fall counts as too far.
  void add_compound_prohibition(Limit limit) {
    if (!reads(limit, roles_.x) && !reads(limit, roles_.y) && !reads(limit, roles_.finished)) {
      limit.kind = Limit::Kind::kUnlessAHazard;
    } else if (const std::vector<double>& ys = history(roles_.y);
               side_view_ && !ys.empty() && reads(limit, roles_.y)) {
      limit.provided = Predicate{find_column(today_.fields, roles_.y).value(), Comparison::kLess,
                                 std::ranges::max(ys) + kLimitMargin};
    }
    limits_.push_back(std::move(limit));
  }

  void add_prohibition(Limit limit) {
    if (!limit.predicate.is_simple()) return add_compound_prohibition(std::move(limit));
    const std::size_t column = limit.predicate.column;
    const std::string& field = today_.fields[column].name;
    // Adds it for values on one side of the start, if it can fail there.
    const auto add_side = [&](Comparison side, double farthest) {
      if (satisfies(limit.predicate, farthest) != (limit.expectation->when == When::kNever)) return;
      limit.provided = Predicate{column, side, today_.at(0, column)};
      limits_.push_back(limit);
    };
    const bool is_position = field == roles_.x || field == roles_.y;
    if (!is_position) limit.kind = Limit::Kind::kUnlessAHazard;
    if (side_view_ && field == roles_.y) {
      add_side(Comparison::kLess, -kInfinity);  // Downwards, it forbids a fall.
    } else if (!is_position && today_.fields[column].kind == FieldKind::kNumber &&
               never_rose(field)) {
      add_side(Comparison::kGreater, kInfinity);  // Downwards, it forbids a loss, as of health.
    } else {
      limits_.push_back(limit);
    }
  }

  [[nodiscard]] Input steering(std::size_t tick) const {
    Input input = inputs_[tick - 1];
    if (jump_) input.set_button(*jump_, false);
    return input;
  }

  /// For each tick until the recorded run ends: the last on which it was stopped although it kept
  /// steering to that side, at a place that it hasn't passed since. 0 if there is none.
  const std::vector<std::size_t>& stops(const std::string& axis, int side) {
    const auto [entry, is_new] = stops_.try_emplace({axis, side});
    if (!is_new) return entry->second;
    std::span<const double> path = history(axis);
    for (const std::string& ending : {roles_.dead, roles_.finished}) {
      const std::vector<double>& ended = history(ending);
      const auto end = std::ranges::find(ended, 1.0);
      if (end != ended.end())
        path = path.first(std::min<std::size_t>(path.size(), end - ended.begin()));
    }
    std::vector<std::size_t> unpassed;
    for (std::size_t now = 0; now < path.size(); ++now) {
      while (!unpassed.empty() && side * path[unpassed.back()] < side * path[now])
        unpassed.pop_back();
      if (const std::size_t tick = now - 1; now >= 2 && side * path[tick - 1] < side * path[tick] &&
                                            path[now] == path[tick] && steering(tick) != Input{} &&
                                            steering(now) == steering(tick)) {
        unpassed.push_back(tick);
      }
      entry->second.push_back(unpassed.empty() ? 0 : unpassed.back());
    }
    return entry->second;
  }

  /// Adds it for what lies beyond the last such stop to each side.
  void add_walls(Limit limit, const std::string& axis) {
    const auto column = find_column(today_.fields, axis);
    for (const int side : {-1, 1}) {
      const std::vector<std::size_t>& ticks = stops(axis, side);
      if (ticks.empty() || !column) return;
      const std::size_t stop = ticks[std::min<std::uint64_t>(limit.due, ticks.size() - 1)];
      if (stop == 0) continue;
      limit.provided = Predicate{*column, side < 0 ? Comparison::kLess : Comparison::kGreater,
                                 history(axis)[stop] + side * kLimitMargin};
      limit.is_wall = true;
      limits_.push_back(limit);
    }
  }

  const Roles& roles_;
  std::optional<std::size_t> jump_;
  std::multimap<std::uint64_t, const Expectation*> timed_;
  std::span<const Input> inputs_;
  const Trace& today_;
  const Trace* recorded_;
  std::optional<std::size_t> on_floor_;
  bool side_view_ = false;
  std::vector<Limit> limits_;

  // A script may have thousands of `expect` lines, so the recorded run is read once for them all.
  std::map<std::string, std::vector<double>> histories_;
  std::map<std::string, bool> never_rose_;
  std::map<std::pair<std::string, int>, std::vector<std::size_t>> stops_;
  std::vector<std::pair<Predicate, std::optional<std::size_t>>> first_ticks_against_;
};

}  // namespace

bool same_predicate(const Predicate& a, const Predicate& b) {
  return a.column == b.column && a.comparison == b.comparison && a.value == b.value &&
         a.tolerance == b.tolerance && a.other == b.other && a.kind == b.kind &&
         std::ranges::equal(a.terms, b.terms, same_predicate);
}

std::vector<Limit> find_limits(const GameInfo& game, std::span<const Expectation> intent,
                               std::span<const Input> inputs, const Trace& today,
                               const Trace* recorded) {
  LimitFinder finder(game, intent, inputs, today, recorded);
  for (const Expectation& expectation : intent) finder.add(expectation);
  return finder.take();
}

}  // namespace surefoot::repairing
