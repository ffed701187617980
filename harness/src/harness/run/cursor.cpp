#include "harness/run/cursor.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/same_input.hpp"

namespace surefoot {

Cursor::Cursor(const GameType& game, const Setup& setup)
    : Cursor(game, start_session(game, setup)) {}

Cursor::Cursor(const GameType& game, std::shared_ptr<Session> session)
    : type_(game), session_(std::move(session)) {
  forget_marks();
}

void Cursor::reset(const Setup& setup) {
  session_->reset(setup);
  prefix_.clear();
  forget_marks();
}

void Cursor::renew(const Setup& setup, std::vector<Input> prefix) {
  session_.reset();  // A game with globals allows one instance at a time.
  session_ = start_session(type_, setup);
  prefix_ = std::move(prefix);
  if (!prefix_.empty()) session_->step(prefix_);
  ticks_spent_ += prefix_.size();
  forget_marks();
}

void Cursor::start_here() {
  flush();
  const std::vector<Input> played = inputs();
  prefix_.insert(prefix_.end(), played.begin(), played.end());
  forget_marks();
}

void Cursor::forget_marks() {
  if (fields_ != session_->fields()) fields_ = session_->fields();
  columns_ = all_columns(fields_);
  places_ = std::vector<Place>{{kStart, 0, 0, kNoSlot}};
  log_ = std::vector<Held>();
  base_ = kStart;
  oldest_ = 1;
  tick_ = slots_ = 0;
  released_ = 0;
  free_slots_.clear();
  queue_.clear();
  copied_.clear();
  copied_inputs_.clear();
  queue_save(places_.back());
}

void Cursor::read_columns(std::vector<std::size_t> columns) { columns_ = std::move(columns); }

const Instance& Cursor::game() {
  flush();
  return *session_;
}

void Cursor::add_to_log(std::span<const Input> inputs) {
  for (auto from = inputs.begin(); from != inputs.end();) {
    const Input input = *from;
    auto to = from + 1;
    while (to != inputs.end() && same_input(*to, input)) ++to;
    if (log_.size() == places_.back().log_end || !same_input(log_.back().input, input)) {
      log_.push_back({input, 0});
    }
    log_.back().ticks += static_cast<std::uint32_t>(to - from);
    from = to;
  }
  tick_ += inputs.size();
}

void Cursor::queue_steps(Rollout::From from, std::span<const Input> inputs) {
  ticks_spent_ += inputs.size();
  copied_.emplace_back(queue_.size(), inputs.size());
  copied_inputs_.insert(copied_inputs_.end(), inputs.begin(), inputs.end());
  queue_.push_back({.from = from});
}

void Cursor::flush(const RolloutVisitor& visit) {
  std::span<const Input> inputs = copied_inputs_;
  for (const auto& [rollout, ticks] : copied_) {
    queue_[rollout].inputs = inputs.first(ticks);
    inputs = inputs.subspan(ticks);
  }
  if (!queue_.empty()) session_->roll_out(queue_, visit);
  queue_.clear();
  copied_.clear();
  copied_inputs_.clear();
  while (released_ < free_slots_.size()) session_->release(free_slots_[released_++]);
}

void Cursor::step(std::span<const Input> inputs) {
  if (inputs.empty()) return;
  add_to_log(inputs);
  queue_steps(Rollout::From::kHere, inputs);
}

void Cursor::step_now(std::span<const Input> inputs) {
  add_to_log(inputs);
  ticks_spent_ += inputs.size();
  queue_.push_back({.inputs = inputs});
  flush();
}

void Cursor::queue_run(std::span<const Input> inputs) {
  add_to_log(inputs);
  ticks_spent_ += inputs.size();
  queue_.push_back({.inputs = inputs, .columns = columns_});
}

RolloutRows Cursor::run(std::span<const Input> inputs, std::span<const Predicate> until) {
  RolloutRows played;
  queue_.push_back({.inputs = inputs, .columns = columns_, .until = until});
  flush([&](const RolloutRows& rows) { played = rows; });
  if (!until.empty()) inputs = inputs.first(played.rows.size() / fields_.size());
  add_to_log(inputs);
  ticks_spent_ += inputs.size();
  return played;
}

void Cursor::queue_save(Place& place) {
  if (!has_snapshots()) return;
  while (snapshot_bytes() + type_.snapshot_size > snapshot_cap_ && oldest_ + 1 < places_.size()) {
    release(oldest_++);
  }
  if (free_slots_.empty()) free_slots_.push_back(slots_++);
  place.slot = free_slots_.back();
  free_slots_.pop_back();
  released_ = std::min(released_, free_slots_.size());
  queue_.push_back({.keep = place.slot});
}

Cursor::Mark Cursor::mark() {
  places_.push_back({base_, static_cast<std::uint32_t>(log_.size()), tick_, kNoSlot});
  queue_save(places_.back());
  return base_ = static_cast<Mark>(places_.size() - 1);
}

void Cursor::release(Mark mark) {
  if (mark == kStart) return;
  const std::uint32_t slot = std::exchange(places_[mark].slot, kNoSlot);
  if (slot != kNoSlot) free_slots_.push_back(slot);
}

void Cursor::go_to(Mark mark) {
  if (mark == base_ && tick_ == places_[mark].tick) return;
  if (has_snapshots()) {
    restore(mark);
  } else {
    replay_to(mark);
  }
  log_.resize(places_.back().log_end);
  base_ = mark;
  tick_ = places_[mark].tick;
}

void Cursor::unwind_to(Mark mark) {
  go_to(mark);
  for (; places_.size() > mark + std::size_t{1}; places_.pop_back()) {
    release(static_cast<Mark>(places_.size() - 1));
  }
  oldest_ = std::min(oldest_, mark + 1);
  log_.resize(places_.back().log_end);
}

void Cursor::restore(Mark mark) {
  Mark saved = mark;
  while (places_[saved].slot == kNoSlot) saved = places_[saved].parent;
  queue_.push_back({.from = Rollout::From::kSnapshot, .snapshot = places_[saved].slot});
  if (saved != mark) queue_steps(Rollout::From::kHere, inputs_to(mark, saved));
}

void Cursor::replay_to(Mark mark) {
  const std::vector<Input> wanted = inputs_to(mark);
  const std::vector<Input> played = inputs();
  const bool lies_ahead = played.size() <= wanted.size() &&
                          std::equal(played.begin(), played.end(), wanted.begin(), same_input);
  if (!lies_ahead) queue_steps(Rollout::From::kFreshGame, prefix_);
  queue_steps(Rollout::From::kHere, std::span(wanted).subspan(lies_ahead ? played.size() : 0));
}

std::vector<Input> Cursor::inputs_to(Mark mark, Mark from) const {
  std::vector<Input> inputs(places_[mark].tick - places_[from].tick);
  auto end = inputs.end();
  for (; mark != from; mark = places_[mark].parent) {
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

std::size_t Cursor::snapshot_bytes() const {
  return (slots_ - free_slots_.size()) * type_.snapshot_size;
}

std::size_t Cursor::log_bytes() const {
  return places_.capacity() * sizeof(Place) + log_.capacity() * sizeof(Held);
}

}  // namespace surefoot
