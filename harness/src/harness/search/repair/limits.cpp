#include "harness/search/repair/limits.hpp"

#include <algorithm>
#include <limits>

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
        intent_(intent),
        inputs_(inputs),
        today_(today),
        recorded_(recorded != nullptr && recorded->rows() == today.rows() ? recorded : nullptr),
        on_floor_(find_column(today.fields, roles_.on_floor)) {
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

  /// A field in the recorded run, up to and with `last_tick`. Empty if it isn't known.
  [[nodiscard]] std::vector<double> history(const std::string& field,
                                            std::uint64_t last_tick) const {
    std::vector<double> values;
    const auto column = recorded_ != nullptr ? find_column(recorded_->fields, field) : std::nullopt;
    for (std::size_t tick = 0; column && tick <= last_tick && tick < today_.rows(); ++tick) {
      values.push_back(recorded_->at(tick, *column));
    }
    return values;
  }

  /// The run has nothing to do for it, so it can only forbid something.
  [[nodiscard]] bool held_all_along(const Limit& limit) const {
    std::vector<double> row(today_.row(0).begin(), today_.row(0).end());
    if (!holds(limit.predicate, row)) return false;
    std::vector<std::pair<std::size_t, std::vector<double>>> histories;
    for (const std::size_t column : columns_of(limit.predicate)) {
      histories.emplace_back(column, history(today_.fields[column].name, limit.due));
    }
    for (std::size_t tick = 0; tick < histories.front().second.size(); ++tick) {
      for (const auto& [column, values] : histories) {
        if (tick < values.size()) row[column] = values[tick];
      }
      if (!holds(limit.predicate, row)) return false;
    }
    return true;
  }

  /// As `x < 640` does beside `x > 500`: the other bound is what the run must achieve.
  [[nodiscard]] bool bounds_a_place(const Limit& limit) const {
    return std::ranges::any_of(intent_, [&](const Expectation& other) {
      if (other.when != When::kNow || other.tick != limit.due) return false;
      return std::ranges::any_of(bind_parts(other, today_.fields), [&](const Predicate& bound) {
        return bound.is_simple() && limit.predicate.is_simple() &&
               bound.column == limit.predicate.column && !holds(bound, today_.row(0));
      });
    });
  }

  /// Which of its terms is the bound can't be told, so all that is no fall counts as too far.
  void add_compound_prohibition(Limit limit) {
    if (!reads(limit, roles_.x) && !reads(limit, roles_.y) && !reads(limit, roles_.finished)) {
      limit.kind = Limit::Kind::kUnlessAHazard;
    } else if (const std::vector<double> ys = history(roles_.y, today_.rows());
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
               std::ranges::is_sorted(history(field, today_.rows()), std::greater())) {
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

  /// To each side, the last place where the recorded run was stopped although it kept steering, and
  /// which it didn't pass afterwards.
  void add_walls(Limit limit, const std::string& axis) {
    std::vector<double> path = history(axis, limit.due);
    for (const std::string& ending : {roles_.dead, roles_.finished}) {
      const std::vector<double> ended = history(ending, limit.due);
      const auto end = std::ranges::find(ended, 1.0);
      if (end != ended.end()) path.resize(std::min<std::size_t>(path.size(), end - ended.begin()));
    }
    const auto column = find_column(today_.fields, axis);
    if (path.size() < 3 || !column) return;
    for (const double side : {-1.0, 1.0}) {
      double farthest = -kInfinity;
      for (std::size_t tick = path.size() - 2; tick > 0; --tick) {
        farthest = std::max(farthest, side * path[tick + 1]);
        const bool stops =
            side * path[tick - 1] < side * path[tick] && path[tick + 1] == path[tick];
        if (!stops || side * path[tick] < farthest) continue;
        if (steering(tick) == Input{} || steering(tick + 1) != steering(tick)) continue;
        limit.provided = Predicate{*column, side < 0 ? Comparison::kLess : Comparison::kGreater,
                                   path[tick] + side * kLimitMargin};
        limit.is_wall = true;
        limits_.push_back(limit);
        break;
      }
    }
  }

  const Roles& roles_;
  std::optional<std::size_t> jump_;
  std::span<const Expectation> intent_;
  std::span<const Input> inputs_;
  const Trace& today_;
  const Trace* recorded_;
  std::optional<std::size_t> on_floor_;
  bool side_view_ = false;
  std::vector<Limit> limits_;
};

}  // namespace

std::vector<Limit> find_limits(const GameInfo& game, std::span<const Expectation> intent,
                               std::span<const Input> inputs, const Trace& today,
                               const Trace* recorded) {
  LimitFinder finder(game, intent, inputs, today, recorded);
  for (const Expectation& expectation : intent) finder.add(expectation);
  return finder.take();
}

}  // namespace surefoot::repairing
