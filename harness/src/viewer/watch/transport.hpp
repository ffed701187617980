#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "viewer/tick_clock.hpp"

namespace surefoot::viewer::watch {

using Tick = std::uint64_t;

/// The playhead. It reads no clock, and starts paused on tick 0.
class Transport {
 public:
  static constexpr std::array kSpeeds{0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0};

  Transport(Tick last, int tick_rate) : last_(last), tick_rate_(tick_rate) {}

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] Tick last() const { return last_; }
  [[nodiscard]] int tick_rate() const { return tick_rate_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] double speed() const { return kSpeeds.at(speed_); }

  /// Plays or pauses. At the end, it plays from the start.
  void toggle();
  void pause() { playing_ = false; }
  void seek(Tick tick);
  /// Makes room for a run that may be longer.
  void extend(Tick last) { last_ = std::max(last_, last); }
  /// Pauses, and moves either way.
  void step(std::int64_t ticks);
  /// Moves that many places along `kSpeeds`.
  void shift_speed(int places);

  /// Pauses at the end. Of a stall, only `TickClock::kMaxLag` is made up.
  void advance(Time elapsed);

 private:
  Tick last_;
  int tick_rate_;
  Tick tick_ = 0;
  /// Time that has passed but hasn't yet made a whole tick, in thousandths of one.
  double remainder_ = 0;
  int speed_ = 4;
  bool playing_ = false;
};

}  // namespace surefoot::viewer::watch
