#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

/// A replay's inputs, numbered as `controls` are. Throws `Error` at `place` for one that has gone.
void copy_inputs(std::vector<Input>& inputs, const Batch& batch, const ReplayReader& replay,
                 const Controls& controls, const std::string& place);

/// A fresh game, played a batch at a time beside a replay, so that memory doesn't grow with the
/// run. The inputs are the script's or, without one, the replay's. It refers to all it is given.
class Playback {
 public:
  /// One of `script` and `replay` may be null. `place` names the replay.
  Playback(const GameType& game, const ReplayHeader& today, const Script* script,
           ReplayReader* replay, std::string place);

  [[nodiscard]] const std::vector<Field>& fields() const { return instance_->fields(); }

  /// The same ticks of both runs, at first tick 0. One is shorter or empty where its run ends.
  [[nodiscard]] const Batch& recorded() const { return recorded_; }
  [[nodiscard]] const Batch& played() const { return played_; }

  /// Moves on to the next batch. False once both runs have ended.
  bool advance();

 private:
  [[nodiscard]] Batch read_recorded();
  void take_script_inputs(std::size_t ticks);

  const Controls& controls_;
  const Script* script_;
  ReplayReader* replay_;
  std::string place_;
  std::unique_ptr<Instance> instance_;
  std::size_t hold_ = 0;
  std::uint64_t ticks_into_hold_ = 0;
  std::uint64_t ticks_played_ = 0;
  bool is_remote_;
  bool replay_ended_;
  std::vector<Input> inputs_;
  std::vector<double> rows_;
  /// Several of the replay's batches, for a game in another process.
  std::vector<Input> joined_inputs_;
  std::vector<double> joined_rows_;
  Batch recorded_;
  Batch played_;
};

}  // namespace surefoot
