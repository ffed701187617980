#include "bench/pass_timer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numeric>

namespace surefoot {
namespace {

/// Keeps a pass within one message of the protocol.
constexpr std::size_t kMostSlices = 16384;

std::vector<double> time_from_outside(Session& session, std::span<const Rollout> slices) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> seconds(slices.size());
  const RolloutVisitor no_visitor;
  for (std::size_t i = 0; i < slices.size(); ++i) {
    const Clock::time_point start = Clock::now();
    session.roll_out(slices.subspan(i, 1), no_visitor);
    seconds[i] = std::chrono::duration<double>(Clock::now() - start).count();
  }
  return seconds;
}

}  // namespace

PassTimer::PassTimer(const GameType& game, const Measurement& measurement, std::size_t slice_ticks)
    : measurement_(measurement),
      session_(start_session(game, measurement.setup)),
      timed_(measurement.includes_protocol ? nullptr : dynamic_cast<TimedSession*>(session_.get())),
      to_start_{.from =
                    game.snapshot_size > 0 ? Rollout::From::kSnapshot : Rollout::From::kFreshGame} {
  if (game.snapshot_size > 0) session_->save(to_start_.snapshot);
  // Where each slice would add a round trip, there is only one.
  const std::size_t length = measurement.includes_protocol
                                 ? measurement.ticks()
                                 : std::max(slice_ticks, 1 + measurement.ticks() / kMostSlices);
  for (std::span<const Input> rest = measurement.inputs; !rest.empty();) {
    slices_.push_back({.inputs = rest.first(std::min(length, rest.size()))});
    rest = rest.subspan(slices_.back().inputs.size());
  }
  fastest_.assign(slices_.size(), HUGE_VAL);
}

void PassTimer::play() {
  if (has_played_) session_->roll_out({&to_start_, 1}, {});
  has_played_ = true;
  const std::vector<double> seconds =
      timed_ != nullptr ? timed_->time(slices_) : time_from_outside(*session_, slices_);
  for (std::size_t i = 0; i < slices_.size(); ++i) fastest_[i] = std::min(fastest_[i], seconds[i]);
}

double PassTimer::seconds() const { return std::accumulate(fastest_.begin(), fastest_.end(), 0.0); }

bool PassTimer::played_the_same() const {
  std::vector<double> row(session_->fields().size());
  session_->observe(row);
  return row.size() == measurement_.last_row.size() &&
         std::memcmp(row.data(), measurement_.last_row.data(), row.size() * sizeof(double)) == 0;
}

}  // namespace surefoot
