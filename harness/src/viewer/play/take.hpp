#pragma once

// A take is one attempt in `play`, recorded from a restart to the next.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/recorder.hpp"
#include "viewer/input/bindings.hpp"
#include "viewer/paint/pose.hpp"
#include "viewer/tick_clock.hpp"
#include "viewer/tuning_editor.hpp"

namespace surefoot::viewer {

/// One live recording: it takes timed key events, and gives a journal and pictures. It needs no
/// window or clock. Destroyed before `finish`, it leaves the journal for `recover`.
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
  Roles roles_;
  std::vector<Input> inputs_;
  bool played_ = false;
  Pose pose_;
  Drawing before_;
  Drawing after_;
};

/// "1:07.5 (4050 ticks)".
[[nodiscard]] std::string format_length(std::uint64_t ticks, int tick_rate);

/// The finished takes of one run of `play`. The latest is in the output, and each earlier one
/// beside it as `NAME-take-N.replay`. Members throw `Error` if a file can't be written.
class Takes {
 public:
  struct Kept {
    std::filesystem::path path;
    std::string length;
  };

  explicit Takes(std::filesystem::path output) : output_(std::move(output)) {}

  [[nodiscard]] const std::filesystem::path& output() const { return output_; }
  /// Oldest first.
  [[nodiscard]] const std::vector<Kept>& kept() const { return kept_; }
  /// Where the recording that was in the output before `play` started has gone, or empty.
  [[nodiscard]] const std::filesystem::path& replaced() const { return replaced_; }

  /// Finishes `take`, which records to the output.
  void keep(Take& take);

  /// Copies the latest take to a free name in the project's `tests` folder, with a recipe that
  /// gives its setup from today's files, and returns that name. Throws `Error` if none does.
  std::filesystem::path save_as_test(const GameType& game, const TuningEditor& editor) const;

 private:
  std::filesystem::path output_;
  std::filesystem::path replaced_;
  std::vector<Kept> kept_;
};

}  // namespace surefoot::viewer
