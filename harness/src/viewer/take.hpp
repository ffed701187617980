#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/recorder.hpp"
#include "viewer/key_queue.hpp"
#include "viewer/tick_clock.hpp"

namespace surefoot::viewer {

/// One live recording: timed key events in; a journal and pictures out. It knows of no window and
/// reads no clock. Destroyed before `finish`, it leaves the journal for `recover`.
class Take {
 public:
  /// `game` is at tick 0 of `header.setup`, and must outlive the take. Throws `Error` as `Journal`
  /// does.
  Take(Instance& game, const ReplayHeader& header, const std::filesystem::path& output,
       std::span<const Binding> bindings, Time start);

  /// Runs and records each tick that is over at `now`. `events` are those since the last call.
  void advance(std::span<const KeyEvent> events, Time now);

  /// What moves, as it should look at `now`: between the last two ticks.
  [[nodiscard]] Drawing picture(Time now) const;

  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

  /// The replay is as long as one may be, and no more ticks run.
  [[nodiscard]] bool full() const { return ticks_ == max_ticks_; }

  /// Whether the game has a field of that name, and it isn't 0 now.
  [[nodiscard]] bool flag(std::string_view field) const;

  /// Writes the replay and removes the journal.
  void finish() { journal_.finish(); }

 private:
  void tick(Input input);

  Instance& game_;
  std::vector<double> row_;
  Journal journal_;
  TickClock clock_;
  KeyQueue keys_;
  std::uint64_t max_ticks_;
  std::uint64_t ticks_ = 0;
  Drawing before_;
  Drawing after_;
};

}  // namespace surefoot::viewer
