#include "viewer/watch/transport.hpp"

#include <algorithm>

namespace surefoot::viewer::watch {

void Transport::toggle() {
  playing_ = !playing_;
  if (playing_ && tick_ == last_) seek(0);
}

void Transport::seek(Tick tick) {
  tick_ = std::min(tick, last_);
  remainder_ = 0;
}

void Transport::step(std::int64_t ticks) {
  pause();
  seek(std::max<std::int64_t>(0, static_cast<std::int64_t>(tick_) + ticks));
}

void Transport::shift_speed(int places) {
  speed_ = std::clamp(speed_ + places, 0, static_cast<int>(kSpeeds.size()) - 1);
}

void Transport::advance(Time elapsed) {
  if (!playing_) return;
  remainder_ +=
      static_cast<double>(std::min(elapsed, TickClock::kMaxLag).count() * tick_rate_) * speed();
  const auto due = static_cast<Tick>(remainder_ / 1000);
  remainder_ -= static_cast<double>(due) * 1000;
  tick_ = std::min(tick_ + due, last_);
  if (tick_ == last_) pause();
}

}  // namespace surefoot::viewer::watch
