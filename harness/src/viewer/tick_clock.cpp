#include "viewer/tick_clock.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace surefoot::viewer {

std::string format_time(std::uint64_t tick, int tick_rate) {
  const std::uint64_t hundredths = tick * 100 / tick_rate;
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

std::optional<Time> TickClock::take_tick(Time now) {
  // From the origin, not from the last tick, so that rounding never adds up.
  const Time since_origin{((taken_ + 1) * 1000 + tick_rate_ - 1) / tick_rate_};
  if (now < origin_ + since_origin) return std::nullopt;
  origin_ = std::max(origin_, now - kMaxLag - since_origin);
  ++taken_;
  return origin_ + since_origin;
}

double TickClock::fraction(Time now) const {
  const std::int64_t thousandths = (now - origin_).count() * tick_rate_ - taken_ * 1000;
  return std::clamp(static_cast<double>(thousandths) / 1000, 0.0, 1.0);
}

}  // namespace surefoot::viewer
