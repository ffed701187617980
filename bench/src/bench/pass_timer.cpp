#include "bench/pass_timer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numeric>

namespace surefoot {
namespace {

/// Keeps a few passes within one message of the protocol.
constexpr std::size_t kMostSlices = 8192;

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
      has_snapshots_(game.snapshot_size > 0) {
  if (has_snapshots_) session_->save(0);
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

void PassTimer::play(std::size_t passes) {
  if (timed_ != nullptr && has_snapshots_) {
    // In one request, since a round trip can take far longer than a pass.
    std::vector<Rollout> rollouts;
    for (std::size_t pass = 0; pass < passes; ++pass) {
      rollouts.insert(rollouts.end(), slices_.begin(), slices_.end());
      rollouts[pass * slices_.size()].from = Rollout::From::kSnapshot;
    }
    return keep_fastest(timed_->time(rollouts));
  }
  const Rollout to_start{.from =
                             has_snapshots_ ? Rollout::From::kSnapshot : Rollout::From::kFreshGame};
  for (std::size_t pass = 0; pass < passes; ++pass) {
    if (passes_ > 0) session_->roll_out({&to_start, 1}, {});
    keep_fastest(timed_ != nullptr ? timed_->time(slices_) : time_from_outside(*session_, slices_));
  }
}

void PassTimer::keep_fastest(std::span<const double> seconds) {
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    double& fastest = fastest_[i % fastest_.size()];
    fastest = std::min(fastest, seconds[i]);
    total_ += seconds[i];
  }
  passes_ += seconds.size() / fastest_.size();
}

double PassTimer::seconds() const { return std::accumulate(fastest_.begin(), fastest_.end(), 0.0); }

bool PassTimer::played_the_same() const {
  std::vector<double> row(session_->fields().size());
  session_->observe(row);
  return row.size() == measurement_.last_row.size() &&
         std::memcmp(row.data(), measurement_.last_row.data(), row.size() * sizeof(double)) == 0;
}

}  // namespace surefoot
