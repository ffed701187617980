#include "viewer/watch/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "surefoot/replays/trace.hpp"

namespace surefoot::viewer::watch {
namespace {

void add_tick(Lane& lane, Tick tick) {
  if (!lane.intervals.empty() && lane.intervals.back().end == tick) {
    ++lane.intervals.back().end;
  } else {
    lane.intervals.push_back({tick, tick + 1});
  }
}

template <class Test>
Lane lane_where(std::string name, std::span<const Input> inputs, Test test) {
  Lane lane{std::move(name)};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (test(inputs[i])) add_tick(lane, i + 1);
  }
  return lane;
}

}  // namespace

std::vector<Lane> input_lanes(const GameInfo& game, std::span<const Input> inputs) {
  std::vector<Lane> lanes;
  lanes.reserve(game.buttons.size() + 2 * game.axes.size());
  for (std::size_t i = 0; i < game.buttons.size(); ++i) {
    lanes.push_back(lane_where(game.buttons[i], inputs, [&](Input in) { return in.held(i); }));
  }
  for (std::size_t i = 0; i < game.axes.size(); ++i) {
    lanes.push_back(
        lane_where(game.axes[i] + "-", inputs, [&](Input in) { return in.axes[i] < 0; }));
    lanes.push_back(
        lane_where(game.axes[i] + "+", inputs, [&](Input in) { return in.axes[i] > 0; }));
  }
  return lanes;
}

EventLanes::EventLanes(const Roles& roles, std::span<const Field> fields) : width_(fields.size()) {
  const auto add = [&](std::size_t column, std::span<const std::string> names) {
    sources_.push_back({column, lanes_.size(), names.size()});
    for (const std::string& name : names) lanes_.push_back({name});
  };
  for (const std::string& flag : {roles.on_floor, roles.dead, roles.finished}) {
    if (const auto column = find_column(fields, flag)) add(*column, {&flag, 1});
  }
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (fields[column].kind == FieldKind::kSet) add(column, fields[column].names);
  }
}

void EventLanes::observe(Tick first_tick, std::span<const double> rows) {
  for (const Source& source : sources_) {
    const std::uint64_t named = (std::uint64_t{1} << source.bits) - 1;
    Tick tick = first_tick;
    for (std::size_t cell = source.column; cell < rows.size(); cell += width_, ++tick) {
      if (!(rows[cell] >= 1 && rows[cell] < 0x1p32)) continue;
      for (auto mask = static_cast<std::uint64_t>(rows[cell]) & named; mask != 0;
           mask &= mask - 1) {
        add_tick(lanes_[source.first_lane + std::countr_zero(mask)], tick);
      }
    }
  }
}

std::vector<Interval> visible_intervals(const Lane& lane, Interval view, Tick grain) {
  std::vector<Interval> visible;
  const auto end = lane.intervals.end();
  auto next = std::ranges::upper_bound(lane.intervals, view.first, {}, &Interval::end);
  while (next != end && next->first < view.end) {
    Interval joined = *next++;
    while (next != end && joined.end < view.end && next->first < joined.end + grain) {
      next = std::ranges::lower_bound(next, end, joined.end + grain, {}, &Interval::first);
      joined.end = std::prev(next)->end;
    }
    visible.push_back({std::max(joined.first, view.first), std::min(joined.end, view.end)});
  }
  return visible;
}

std::optional<Tick> next_start(std::span<const Lane> lanes, Tick tick) {
  std::optional<Tick> nearest;
  for (const Lane& lane : lanes) {
    const auto after = std::ranges::upper_bound(lane.intervals, tick, {}, &Interval::first);
    if (after == lane.intervals.end()) continue;
    nearest = std::min(after->first, nearest.value_or(after->first));
  }
  return nearest;
}

std::optional<Tick> previous_start(std::span<const Lane> lanes, Tick tick) {
  std::optional<Tick> nearest;
  for (const Lane& lane : lanes) {
    const auto from = std::ranges::lower_bound(lane.intervals, tick, {}, &Interval::first);
    if (from == lane.intervals.begin()) continue;
    nearest = std::max(std::prev(from)->first, nearest.value_or(0));
  }
  return nearest;
}

Interval TimeView::ticks() const {
  return {static_cast<Tick>(first_), static_cast<Tick>(std::ceil(first_ + length_))};
}

Tick TimeView::tick_at(double place) const {
  return static_cast<Tick>(std::clamp(first_ + place * length_, 0.0, whole_ - 1));
}

void TimeView::zoom(double factor, double place) {
  const double fixed = first_ + place * length_;
  length_ = std::min(std::max(length_ / factor, kFewestTicks), whole_);
  first_ = fixed;
  scroll(-place);
}

void TimeView::scroll(double widths) {
  first_ = std::clamp(first_ + widths * length_, 0.0, whole_ - length_);
}

void TimeView::reveal(Tick tick) {
  constexpr double kLead = 0.1;
  const double place = place_of(static_cast<double>(tick) + 0.5);
  if (place > 1) scroll(place - kLead);
  if (place < 0) scroll(place - (1 - kLead));
}

Tick ruler_step(double least, int tick_rate) {
  const auto second = static_cast<Tick>(tick_rate);
  for (const Tick ticks : {1, 2, 5, 10, 15, 30}) {
    if (second % ticks == 0 && static_cast<double>(ticks) >= least) return ticks;
  }
  for (const Tick seconds : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800}) {
    if (static_cast<double>(seconds * second) >= least) return seconds * second;
  }
  const Tick hour = 3600 * second;
  return hour * static_cast<Tick>(std::ceil(least / static_cast<double>(hour)));
}

}  // namespace surefoot::viewer::watch
