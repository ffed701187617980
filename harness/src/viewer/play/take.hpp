#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/recorder.hpp"
#include "viewer/input/key_queue.hpp"
#include "viewer/paint/pose.hpp"
#include "viewer/tick_clock.hpp"

namespace surefoot::viewer {

/// One live recording: timed key events in; a journal and pictures out. It knows of no window and
/// reads no clock. Destroyed before `finish`, it leaves the journal for `recover`.
class Take {
 public:
  /// `game` is at tick 0 of `header.setup`, and must outlive the take. `prefix` is played and
  /// recorded at once. Throws `Error` as `Journal` does.
  Take(Instance& game, const GameInfo& info, const ReplayHeader& header,
       const std::filesystem::path& output, std::span<const Input> prefix, Time start);

  /// For a key that went down before the take began.
  void hold(const KeyEvent& event) { keys_.push(event); }

  /// Runs and records each tick that is over at `now`, and returns their poses. `events` are those
  /// since the last call.
  std::vector<Pose> advance(std::span<const KeyEvent> events, Time now);

  /// What moves, as it should look at `now`: between the last two ticks.
  [[nodiscard]] Drawing picture(Time now) const;

  [[nodiscard]] std::uint64_t ticks() const { return inputs_.size(); }
  [[nodiscard]] int tick_rate() const { return tick_rate_; }
  [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }
  [[nodiscard]] const Pose& pose() const { return pose_; }

  /// The replay is as long as one may be, and no more ticks run.
  [[nodiscard]] bool full() const { return ticks() >= max_ticks(tick_rate_); }

  /// Something has been held since the prefix.
  [[nodiscard]] bool played() const { return played_; }

  /// Writes the replay and removes the journal.
  void finish() { journal_.finish(); }

 private:
  void record(Input input);

  Instance& game_;
  std::vector<double> row_;
  Journal journal_;
  TickClock clock_;
  KeyQueue keys_;
  int tick_rate_;
  PoseReader reader_;
  std::vector<Input> inputs_;
  bool played_ = false;
  Pose pose_;
  Drawing before_;
  Drawing after_;
};

}  // namespace surefoot::viewer
