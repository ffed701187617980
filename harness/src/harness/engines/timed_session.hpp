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
  /// Gives the seconds that the ticks of each rollout took. They have only inputs, and perhaps a
  /// snapshot to start from.
  [[nodiscard]] virtual std::vector<double> time(std::span<const Rollout> rollouts) = 0;
};

}  // namespace surefoot
