#pragma once

// Playing any game in bare levels, by its roles.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "harness/run/cursor.hpp"
#include "harness/search/goal.hpp"

namespace surefoot::feel {

/// Where floors end, to each side of the spawn.
inline constexpr double kFloorEnd = kMaxCoordinate - 100'000;
inline constexpr double kFloorDepth = 1024;

/// What is held, in one tick.
struct Keys {
  /// -1 is left, and 1 right.
  int steer = 0;
  bool jump = false;
};

struct Steering {
  Input left;
  Input right;
};

[[nodiscard]] std::optional<Steering> find_steering(const GameInfo& game);

inline constexpr Rect kLongFloor{-kFloorEnd, 0, kFloorEnd, kFloorDepth};

[[nodiscard]] inline Blockout flat_ground() { return {.solids = {kLongFloor}, .flat = true}; }

/// One tuning of a game that `why_feel_is_unknown` accepts.
struct TestBed {
  const GameType& game;
  /// Its level is that of the latest `Attempt`.
  Setup setup;
  Steering steering;
  int tick_rate;
  /// Every attempt starts it afresh, so only the latest can be played.
  std::optional<Cursor> cursor{};

  /// How many ticks anything is waited for.
  [[nodiscard]] int timeout() const { return 300 * std::clamp(tick_rate, 10, 1000); }
  /// Half a second: long enough to see that nothing more happens.
  [[nodiscard]] int half_second() const { return std::clamp(tick_rate / 2, 4, 500); }
};

/// A run from the spawn. Positions are the blockout's, wherever the game put its flat level.
class Attempt {
 public:
  /// On flat ground.
  explicit Attempt(TestBed& bed);
  Attempt(TestBed& bed, const Blockout& blockout);

  /// The game built the level, the character is alive and in play, and its position is finite.
  /// Once this is false, ticks change nothing.
  [[nodiscard]] bool going() const { return going_; }
  [[nodiscard]] const Motion& now() const { return now_; }
  [[nodiscard]] int ticks() const { return ticks_; }
  /// To the right, in px/s.
  [[nodiscard]] double speed() const { return now_.step.x * bed_.tick_rate; }

  void tick(Keys keys) { hold(keys, 1); }
  void hold(Keys keys, int ticks);

  /// Plays at least one tick. False if the run or the `limit` ends before `done(now())`.
  template <class Done>
  bool hold_until(Keys keys, int limit, Done done) {
    for (int i = 0; i < limit; ++i) {
      advance(keys, std::min(limit - i, kLookAhead));
      if (!going_) return false;
      if (done(now_)) return true;
    }
    return false;
  }

 private:
  /// Where a hold ends is known only from its rows, so this many ticks are played at a time.
  static constexpr int kLookAhead = 16;

  void settle();
  /// Takes the next row. If none was played ahead with these keys, it plays `batch` ticks.
  void advance(Keys keys, int batch);

  TestBed& bed_;
  std::optional<std::size_t> jump_button_;
  std::optional<Goal> goal_;
  /// The last batch: where it began, its inputs, how many were taken, and the rows of the rest.
  Cursor::Mark batch_start_ = Cursor::kStart;
  std::vector<Input> batch_;
  std::size_t taken_ = 0;
  std::span<const double> ahead_;
  /// `now_`, in the game's own positions.
  RunState state_;
  /// From the game's positions to the blockout's.
  Vec2 shift_;
  Motion now_;
  int ticks_ = 0;
  bool going_ = false;
};

/// The last number from `low`, where `holds` is taken to be true, to `high`, before it turns false.
template <class Holds>
[[nodiscard]] int last_that_holds(int low, int high, Holds holds) {
  // Most windows are short, so the stride starts small.
  for (int stride = 1; low < high;) {
    const int next = low + std::min(stride, (high - low + 1) / 2);
    if (holds(next)) {
      low = next;
      stride = std::min(2 * stride, high);
    } else {
      high = next - 1;
    }
  }
  return low;
}

}  // namespace surefoot::feel
