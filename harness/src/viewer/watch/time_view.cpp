#include "viewer/watch/time_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace surefoot::viewer::watch {

Stretch TimeView::ticks() const {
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

std::string format_time(Tick tick, int tick_rate) {
  const Tick hundredths = tick * 100 / tick_rate;
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

}  // namespace surefoot::viewer::watch
