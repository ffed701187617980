#include "harness/run/playback.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/compare/comparer.hpp"

namespace surefoot {
namespace {

/// Where no replay sets the pace. Small enough for the rows to stay in the processor's cache.
constexpr std::size_t kBatchTicks = 256;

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
      replay_ended_(replay == nullptr),
      rows_(instance_->fields().size()) {
  instance_->observe(rows_);
  played_ = opening_batch(rows_);
  if (replay_ != nullptr) recorded_ = opening_batch(replay_->first_row());
}

bool Playback::advance() {
  recorded_ = replay_ended_ ? Batch{} : replay_->next().value_or(Batch{});
  replay_ended_ = recorded_.inputs.empty();
  if (script_ != nullptr) {
    take_script_inputs(replay_ended_ ? kBatchTicks : recorded_.inputs.size());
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
