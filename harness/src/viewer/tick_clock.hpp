#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace surefoot::viewer {

/// Real time, from any fixed origin.
using Time = std::chrono::milliseconds;

/// "1:07.50".
[[nodiscard]] std::string format_time(std::uint64_t tick, int tick_rate);

/// Cuts real time into ticks of one length, however often it is asked.
class TickClock {
 public:
  /// The most time that is made up after a stall, such as a breakpoint or a closed laptop. The game
  /// pauses for the rest; otherwise the character would run on, unseen, with the keys last held.
  static constexpr Time kMaxLag{500};

  TickClock(int tick_rate, Time start) : tick_rate_(tick_rate), origin_(start) {}

  /// Takes the next tick if it is over at `now`, and returns when it ended, rounded up: what
  /// happened before that time is that tick's input.
  [[nodiscard]] std::optional<Time> take_tick(Time now);

  /// How much of the next tick has passed at `now`, from 0 to 1.
  [[nodiscard]] double fraction(Time now) const;

 private:
  std::int64_t tick_rate_;
  Time origin_;
  std::int64_t taken_ = 0;
};

}  // namespace surefoot::viewer
