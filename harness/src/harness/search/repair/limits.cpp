#include "harness/search/repair/limits.hpp"

#include <algorithm>
#include <limits>

#include "harness/run/role_columns.hpp"

namespace surefoot::repairing {
namespace {

/// In pixels. A rounder or narrower body stands this much further without having passed anything.
constexpr double kMargin = 4;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

class LimitFinder {
 public:
  LimitFinder(const GameInfo& game, std::span<const Input> inputs, const Trace& today,
              const Trace* recorded)
      : roles_(game.roles),
        jump_(jump_button(game)),
        inputs_(inputs),
        today_(today),
        recorded_(recorded != nullptr && recorded->rows() == today.rows() ? recorded : nullptr),
        on_floor_(find_column(today.fields, roles_.on_floor)) {
    for (std::size_t tick = 0; on_floor_ && tick < today.rows() && !side_view_; ++tick) {
      side_view_ = today.at(tick, *on_floor_) != 0;
    }
  }

  void add(const Expectation& expectation) {
    const Limit limit{&expectation,
                      bind_condition(expectation.condition, today_.fields, expectation.place)};
    const std::string& field = name_of(limit);
    if (field == roles_.dead || field == roles_.finished) {
      const bool forbids =
          asks_for(expectation, roles_.dead, true) ||
          (asks_for(expectation, roles_.finished, false) && expectation.when != When::kEventually);
      if (forbids) limits_.push_back(limit);
      return;
    }
    if (expectation.when == When::kEventually) return;
    if (expectation.when == When::kNever || held_all_along(limit)) add_prohibition(limit);
    if (expectation.when == When::kNever || expectation.tick >= today_.rows()) return;
    add_walls(limit, roles_.x);
    if (!side_view_) add_walls(limit, roles_.y);
    if (side_view_ && field == roles_.y) add_ledge(limit);
  }

  [[nodiscard]] std::vector<Limit> take() { return std::move(limits_); }

 private:
  [[nodiscard]] const std::string& name_of(const Limit& limit) const {
    return today_.fields[limit.predicate.column].name;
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
    const auto holds = [&](double value) { return satisfies(limit.predicate, value); };
    return holds(today_.at(0, limit.predicate.column)) &&
           std::ranges::all_of(history(name_of(limit), limit.expectation->tick), holds);
  }

  void add_prohibition(Limit limit) {
    const std::size_t column = limit.predicate.column;
    const std::string& field = name_of(limit);
    // Adds it for values on one side of the start, if it can fail there.
    const auto add_side = [&](Comparison side, double farthest) {
      if (satisfies(limit.predicate, farthest) != (limit.expectation->when == When::kNever)) return;
      limit.provided = {{column, side, today_.at(0, column)}};
      limits_.push_back(limit);
    };
    limit.may_be_a_hazard = field != roles_.x && field != roles_.y;
    if (side_view_ && field == roles_.y) {
      add_side(Comparison::kLess, -kInfinity);  // Downwards, it forbids a fall.
    } else if (limit.may_be_a_hazard && today_.fields[column].kind == FieldKind::kNumber &&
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

  /// Where the recorded run got no further along an axis, although it kept steering that way.
  void add_walls(Limit limit, const std::string& axis) {
    const std::vector<double> path = history(axis, limit.expectation->tick);
    const auto column = find_column(today_.fields, axis);
    if (path.empty() || !column) return;
    const auto [lowest, highest] = std::ranges::minmax(path);
    const auto add_wall = [&](double wall, Comparison side, double margin) {
      for (std::size_t tick = 1; tick + 1 < path.size(); ++tick) {
        const bool arrives = path[tick] == wall && path[tick - 1] != wall;
        if (arrives && path[tick + 1] == wall && steering(tick + 1) != Input{} &&
            steering(tick + 1) == steering(tick)) {
          limit.provided = {{*column, side, wall + margin}};
          limits_.push_back(limit);
          return;
        }
      }
    };
    add_wall(lowest, Comparison::kLess, -kMargin);
    add_wall(highest, Comparison::kGreater, kMargin);
  }

  /// Any ground above the highest on which the recorded run stood after its last jump.
  void add_ledge(Limit limit) {
    const std::vector<double> heights = history(roles_.y, limit.expectation->tick);
    const std::vector<double> stands = history(roles_.on_floor, limit.expectation->tick);
    if (!jump_ || heights.empty() || stands.empty()) return;
    std::size_t tick = heights.size() - 1;
    while (tick > 0 && !inputs_[tick - 1].held(*jump_)) --tick;
    while (tick > 1 && inputs_[tick - 2].held(*jump_)) --tick;
    if (tick == 0) return;
    double highest = kInfinity;
    for (; tick < heights.size(); ++tick) {
      if (stands[tick] != 0) highest = std::min(highest, heights[tick]);
    }
    if (highest == kInfinity) return;
    limit.provided = {{limit.predicate.column, Comparison::kLess, highest - kMargin},
                      {*on_floor_, Comparison::kIsSet}};
    limits_.push_back(limit);
  }

  const Roles& roles_;
  std::optional<std::size_t> jump_;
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
  LimitFinder finder(game, inputs, today, recorded);
  for (const Expectation& expectation : intent) finder.add(expectation);
  return finder.take();
}

}  // namespace surefoot::repairing
