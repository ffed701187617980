#include "harness/run/playback.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/compare/comparer.hpp"

namespace surefoot {
namespace {

/// Where no replay sets the pace. Small enough for the rows to stay in the processor's cache.
constexpr std::size_t kBatchTicks = 256;
/// A call to another process costs as much as hundreds of ticks.
constexpr std::size_t kRemoteBatchTicks = 4096;

}  // namespace

void copy_inputs(std::vector<Input>& inputs, const Batch& batch, const ReplayReader& replay,
                 const Controls& controls, const std::string& place) {
  inputs.assign(batch.inputs.begin(), batch.inputs.end());
  translate_inputs(inputs, replay.header().controls, controls, place);
}

Playback::Playback(const GameType& game, const ReplayHeader& today, const Script* script,
                   ReplayReader* replay, std::string place)
    : controls_(today.controls),
      script_(script),
      replay_(replay),
      place_(std::move(place)),
      instance_(game.start(today.setup)),
      is_remote_(game.engine != nullptr),
      replay_ended_(replay == nullptr),
      rows_(instance_->fields().size()) {
  instance_->observe(rows_);
  played_ = opening_batch(rows_);
  if (replay_ != nullptr) recorded_ = opening_batch(replay_->first_row());
}

Batch Playback::read_recorded() {
  if (!is_remote_) return replay_->next().value_or(Batch{});
  joined_inputs_.clear();
  joined_rows_.clear();
  std::uint64_t first_tick = 1;
  while (joined_inputs_.size() < kRemoteBatchTicks) {
    const std::optional<Batch> batch = replay_->next();
    if (!batch) break;
    if (joined_inputs_.empty()) first_tick = batch->first_tick;
    joined_inputs_.insert(joined_inputs_.end(), batch->inputs.begin(), batch->inputs.end());
    joined_rows_.insert(joined_rows_.end(), batch->rows.begin(), batch->rows.end());
  }
  return {first_tick, joined_inputs_, joined_rows_};
}

bool Playback::advance() {
  recorded_ = replay_ended_ ? Batch{} : read_recorded();
  replay_ended_ = recorded_.inputs.empty();
  if (script_ != nullptr) {
    const std::size_t usual = is_remote_ ? kRemoteBatchTicks : kBatchTicks;
    take_script_inputs(replay_ended_ ? usual : recorded_.inputs.size());
  } else {
    copy_inputs(inputs_, recorded_, *replay_, controls_, place_);
  }
  rows_.resize(inputs_.size() * fields().size());
  instance_->run(inputs_, rows_);
  played_ = {ticks_played_ + 1, inputs_, rows_};
  ticks_played_ += inputs_.size();
  return !replay_ended_ || !inputs_.empty();
}

void Playback::take_script_inputs(std::size_t ticks) {
  inputs_.clear();
  while (inputs_.size() < ticks && hold_ < script_->holds.size()) {
    const Hold& hold = script_->holds[hold_];
    const auto count =
        std::min<std::uint64_t>(ticks - inputs_.size(), hold.ticks - ticks_into_hold_);
    inputs_.insert(inputs_.end(), count, hold.input);
    ticks_into_hold_ += count;
    if (ticks_into_hold_ == hold.ticks) {
      ++hold_;
      ticks_into_hold_ = 0;
    }
  }
}

}  // namespace surefoot
