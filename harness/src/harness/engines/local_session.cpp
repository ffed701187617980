// The session of a game that is a C++ type in this process.
#include <algorithm>

#include "harness/engines/session.hpp"

namespace surefoot {
namespace {

class LocalSession final : public Session {
 public:
  LocalSession(const GameType& game, const Setup& setup, std::unique_ptr<Instance> instance)
      : game_(game), setup_(&setup), instance_(std::move(instance)) {}

  void reset(const Setup& setup) override {
    setup_ = &setup;
    instance_.reset();  // A game with globals allows one instance at a time.
    instance_ = game_.start(setup);
  }

  void roll_out(std::span<const Rollout> rollouts, const RolloutVisitor& visit) override {
    for (const Rollout& rollout : rollouts) {
      if (rollout.from == Rollout::From::kFreshGame) reset(*setup_);
      if (rollout.from == Rollout::From::kSnapshot) instance_->restore(rollout.snapshot);
      if (!rollout.columns.empty()) {
        visit(play(rollout));
      } else if (!rollout.inputs.empty()) {
        instance_->step(rollout.inputs);
      }
      if (rollout.keep) instance_->save(*rollout.keep);
    }
  }

  void release(std::size_t slot) override { instance_->release(slot); }
  [[nodiscard]] const std::vector<Field>& fields() const override { return instance_->fields(); }
  void draw_level(Drawing& drawing) const override { instance_->draw_level(drawing); }
  void draw(Drawing& drawing) const override { instance_->draw(drawing); }
  [[nodiscard]] SearchHints search_hints() const override { return instance_->search_hints(); }
  [[nodiscard]] std::optional<std::uint64_t> ground_id() const override {
    return instance_->ground_id();
  }
  [[nodiscard]] std::vector<Counter> counters() const override { return instance_->counters(); }
  void go_live() override { instance_->go_live(); }

 private:
  RolloutRows play(const Rollout& rollout) {
    const std::size_t width = fields().size();
    std::size_t ticks = rollout.inputs.size();
    if (cells_.size() < (ticks + 1) * width) cells_.resize((ticks + 1) * width);
    const auto rows = [&](std::size_t first, std::size_t count) {
      return std::span(cells_).subspan(first * width, count * width);
    };
    instance_->observe(rows(0, 1));
    if (rollout.until.empty()) instance_->run(rollout.inputs, rows(1, ticks));
    for (std::size_t tick = 0; tick < ticks && !rollout.until.empty(); ++tick) {
      instance_->run(rollout.inputs.subspan(tick, 1), rows(tick + 1, 1));
      for (const Predicate& stop : rollout.until) {
        if (holds(stop, rows(tick + 1, 1)) && !holds(stop, rows(tick, 1))) ticks = tick + 1;
      }
    }
    return {rows(0, 1), rows(1, ticks)};
  }

  const GameType& game_;
  const Setup* setup_;
  std::unique_ptr<Instance> instance_;
  std::vector<double> cells_;
};

}  // namespace

std::unique_ptr<Session> start_session(const GameType& game, const Setup& setup) {
  std::unique_ptr<Instance> instance = game.start(setup);
  if (dynamic_cast<Session*>(instance.get()) != nullptr) {
    return std::unique_ptr<Session>(static_cast<Session*>(instance.release()));
  }
  return std::make_unique<LocalSession>(game, setup, std::move(instance));
}

}  // namespace surefoot
