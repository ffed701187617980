#include "harness/engines/remote/history.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::remote {

// A loop, since a long run has more parts than the stack has room for destructors.
History::Part::~Part() {
  while (before.use_count() == 1) before = std::exchange(before->before, nullptr);
}

void History::begin(const Rollout& rollout) {
  if (rollout.from == Rollout::From::kFreshGame) here_.reset();
  if (rollout.from == Rollout::From::kSnapshot) here_ = snapshots_[rollout.snapshot];
}

void History::end(const Rollout& rollout, std::size_t ticks) {
  if (ticks > 0) {
    auto part = std::make_shared<Part>();
    append_holds(part->holds, rollout.inputs.first(ticks));
    part->before = std::exchange(here_, part);
  }
  if (rollout.keep) snapshots_[*rollout.keep] = here_;
}

std::vector<Input> History::inputs() const {
  std::vector<Input> inputs;
  for (const Part* part = here_.get(); part != nullptr; part = part->before.get()) {
    for (auto hold = part->holds.rbegin(); hold != part->holds.rend(); ++hold) {
      inputs.insert(inputs.end(), hold->ticks, hold->input);
    }
  }
  std::ranges::reverse(inputs);
  return inputs;
}

}  // namespace surefoot::remote
