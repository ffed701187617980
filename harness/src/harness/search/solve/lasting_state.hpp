#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "harness/run/cursor.hpp"
#include "harness/search/solve/route_problem.hpp"

namespace surefoot::solver {

/// Which `size`-wide band `value` is in. Any value will do, NaN too.
[[nodiscard]] inline std::int64_t band(double value, double size) {
  constexpr double kLimit = 0x1p40;
  const double bands = value / size;
  return bands > -kLimit && bands < kLimit ? static_cast<std::int64_t>(bands + kLimit) : 0;
}

/// What a run has lastingly changed, such as health, keys held or where a crate stands. A place
/// that was seen before is worth another visit in a new lasting_state.
///
/// Games don't say which fields those are. They are taken to be all that seldom change, bar timers.
class LastingState {
 public:
  /// Plays a little at random from `start`, to see which fields are is_volatile.
  LastingState(const RouteProblem& problem, Cursor& cursor, Cursor::Mark start);

  /// The key of the last of `rows`. Earlier ones may show a field to be a timer or a position.
  [[nodiscard]] std::uint64_t key(std::span<const double> rows);

 private:
  struct Lasting {
    std::size_t column;
    /// Changes smaller than this make no new lasting_state.
    double step = 1;
  };

  std::size_t row_width_;
  std::vector<Lasting> lasting_;
};

}  // namespace surefoot::solver
