#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "harness/search/solve/route_problem.hpp"
#include "harness/search/state_key.hpp"

namespace surefoot::solver {

/// The fields without a role that seldom change in a little random play from `start`.
[[nodiscard]] std::vector<std::size_t> steady_columns(const RouteProblem& problem,
                                                      Cursor::Mark start, const Budget& budget);

/// What a run has lastingly changed, such as health, keys held or where a crate stands. A place
/// that was seen before is worth another visit once that has changed.
///
/// Games don't say which fields those are. They are taken to be all that seldom change, bar timers.
class LastingState {
 public:
  LastingState(const RouteProblem& problem, Cursor::Mark start, const Budget& budget);

  /// The key of the last of `rows`. Earlier ones may show a field to be a timer or a position.
  [[nodiscard]] std::uint64_t key(std::span<const double> rows);

 private:
  struct Lasting {
    std::size_t column;
    /// Changes smaller than this make no new key.
    double step = 1;
  };

  std::size_t row_width_;
  std::vector<Lasting> lasting_;
};

}  // namespace surefoot::solver
