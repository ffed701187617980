#pragma once

#include <span>
#include <vector>

#include "harness/engines/session.hpp"

namespace surefoot {

/// A session whose calls cost more than the game's ticks, so that the game must time those itself.
class TimedSession : public Session {
 public:
  /// False for a game that can't.
  [[nodiscard]] virtual bool reports_time() const = 0;
  /// Plays rollouts that have only inputs, and gives the seconds that the ticks of each took.
  [[nodiscard]] virtual std::vector<double> time(std::span<const Rollout> rollouts) = 0;
};

}  // namespace surefoot
