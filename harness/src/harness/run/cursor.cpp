#include "harness/run/cursor.hpp"

#include <algorithm>

#include "harness/run/same_input.hpp"

namespace surefoot {

Cursor::Cursor(const GameType& game, const Setup& setup)
    : type_(game),
      setup_(setup),
      instance_(game.start(setup)),
      fields_(instance_->fields()),
      places_{{kStart, 0, 0}},
      row_(fields_.size()) {
  instance_->save(kStart);
}

std::span<const double> Cursor::row() {
  instance_->observe(row_);
  return row_;
}

void Cursor::note(std::span<const Input> inputs) {
  for (const Input& input : inputs) {
    if (log_.size() > places_.back().log_end && same_input(log_.back().input, input)) {
      ++log_.back().ticks;
    } else {
      log_.push_back({input, 1});
    }
  }
  tick_ += inputs.size();
  ticks_spent_ += inputs.size();
}

void Cursor::step(std::span<const Input> inputs) {
  note(inputs);
  instance_->step(inputs);
}

std::span<const double> Cursor::run(std::span<const Input> inputs) {
  note(inputs);
  const std::size_t cells = inputs.size() * fields_.size();
  if (rows_.size() < cells) rows_.resize(cells);
  const std::span<double> rows(rows_.data(), cells);
  instance_->run(inputs, rows);
  return rows;
}

Cursor::Mark Cursor::mark() {
  places_.push_back({base_, static_cast<std::uint32_t>(log_.size()), tick_});
  base_ = static_cast<Mark>(places_.size() - 1);
  instance_->save(base_);
  return base_;
}

void Cursor::go_to(Mark mark) {
  const bool there = mark == base_ && tick_ == places_[mark].tick;
  if (there) return;
  if (type_.snapshot_size > 0) {
    instance_->restore(mark);
  } else {
    replay_to(mark);
  }
  log_.resize(places_.back().log_end);
  base_ = mark;
  tick_ = places_[mark].tick;
}

void Cursor::unwind_to(Mark mark) {
  go_to(mark);
  places_.resize(mark + 1);
  log_.resize(places_.back().log_end);
}

void Cursor::replay_to(Mark mark) {
  const std::vector<Input> wanted = inputs_to(mark);
  const std::vector<Input> played = inputs();
  std::span<const Input> left = wanted;
  if (played.size() <= wanted.size() &&
      std::equal(played.begin(), played.end(), wanted.begin(), same_input)) {
    left = left.subspan(played.size());
  } else {
    instance_.reset();
    instance_ = type_.start(setup_);
  }
  instance_->step(left);
  ticks_spent_ += left.size();
}

std::vector<Input> Cursor::inputs_to(Mark mark) const {
  std::vector<Input> inputs(places_[mark].tick);
  auto end = inputs.end();
  for (; mark != kStart; mark = places_[mark].parent) {
    for (std::size_t i = places_[mark].log_end; i > places_[mark - 1].log_end; --i) {
      end -= log_[i - 1].ticks;
      std::fill_n(end, log_[i - 1].ticks, log_[i - 1].input);
    }
  }
  return inputs;
}

std::vector<Input> Cursor::inputs() const {
  std::vector<Input> inputs = inputs_to(base_);
  for (std::size_t i = places_.back().log_end; i < log_.size(); ++i) {
    inputs.insert(inputs.end(), log_[i].ticks, log_[i].input);
  }
  return inputs;
}

std::size_t Cursor::bytes() const {
  return places_.size() * type_.snapshot_size + places_.capacity() * sizeof(Place) +
         log_.capacity() * sizeof(Held);
}

}  // namespace surefoot
