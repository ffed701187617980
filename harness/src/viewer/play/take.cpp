#include "viewer/play/take.hpp"

#include <utility>

#include "viewer/paint/figures.hpp"

namespace surefoot::viewer {
namespace {

std::vector<double> present_row(const Instance& game) {
  std::vector<double> row(game.fields().size());
  game.observe(row);
  return row;
}

}  // namespace

Take::Take(Instance& game, const GameInfo& info, const ReplayHeader& header,
           const std::filesystem::path& output, std::span<const Input> prefix, Time start)
    : game_(game),
      row_(present_row(game)),
      journal_(output, header, game.fields(), row_),
      clock_(header.tick_rate, start),
      keys_(default_bindings(info)),
      tick_rate_(header.tick_rate),
      reader_(info.roles, game.fields(), header.tick_rate) {
  for (const Input input : prefix) record(input);
  pose_ = reader_.read(ticks(), row_);
  game_.draw(after_);
  before_ = after_;
}

std::vector<Pose> Take::advance(std::span<const KeyEvent> events, Time now) {
  for (const KeyEvent& event : events) keys_.push(event);
  std::vector<Pose> poses;
  while (!full()) {
    const std::optional<Time> tick_end = clock_.take_tick(now);
    if (!tick_end) break;
    const std::vector<double> row_before = row_;
    record(keys_.take(*tick_end));
    if (inputs_.back() != Input{}) played_ = true;
    pose_ = reader_.read(ticks(), row_, row_before);
    poses.push_back(pose_);
    before_ = std::exchange(after_, {});
    game_.draw(after_);
  }
  return poses;
}

void Take::record(Input input) {
  game_.run({&input, 1}, row_);
  journal_.append(input, row_);
  inputs_.push_back(input);
}

Drawing Take::picture(Time now) const { return blend(before_, after_, clock_.fraction(now)); }

}  // namespace surefoot::viewer
