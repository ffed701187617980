#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "harness/search/solve/route_problem.hpp"

namespace surefoot::mapping {

/// Makes up the inputs of attempts. Each is about a second long, and follows the input `held`.
class Tactics {
 public:
  Tactics(const solver::RouteProblem& problem, std::uint64_t seed);

  /// Goes on as before for `delay` ticks, and then jumps as high and as far as it can.
  [[nodiscard]] std::vector<Input> full_jump(Input held, std::size_t delay) const;
  /// Any of the kinds. A player who is standing may first wait for a platform.
  [[nodiscard]] std::vector<Input> any(Input held, bool is_standing);
  [[nodiscard]] std::vector<Input> random_holds(Input held);

 private:
  [[nodiscard]] std::vector<Input> varied_jump(Input held);
  [[nodiscard]] std::vector<Input> run_up(Input held);
  [[nodiscard]] Input with_jump(Input input, bool pressed) const;
  [[nodiscard]] Input any_move() { return moves_[random_.below(moves_.all().size())]; }

  const solver::Moves& moves_;
  std::size_t hold_;
  std::size_t axes_;
  std::uint64_t period_;
  std::optional<std::size_t> jump_;
  Random random_;
};

}  // namespace surefoot::mapping
