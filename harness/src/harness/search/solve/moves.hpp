#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "harness/search/random.hpp"
#include "surefoot/core/game.hpp"

namespace surefoot::solver {

/// One input of a run that used to work, and where that run was when it began.
struct KnownHold {
  Input input{};
  std::size_t ticks = 0;
  Vec2 place{};
};

/// The inputs that a search holds, and how it goes from one to the next.
class Moves {
 public:
  /// With none `hinted`: up to two buttons or fully tilted axes at a time. The `known` inputs are
  /// added to either.
  Moves(const GameInfo& game, std::vector<Input> hinted, std::span<const KnownHold> known = {});

  [[nodiscard]] std::span<const Input> all() const { return inputs_; }
  [[nodiscard]] Input operator[](std::size_t move) const { return inputs_[move]; }
  [[nodiscard]] std::size_t closest_to(Input input) const;
  /// Most often changes one control, as a player does who jumps without letting go of the stick.
  [[nodiscard]] std::size_t after(std::size_t move, Random& random) const;

 private:
  std::vector<Input> inputs_;
  /// For each move, those that differ in one control. The likelier ones are listed more than once.
  std::vector<std::vector<std::size_t>> neighbours_;
};

/// How many buttons and axes differ.
[[nodiscard]] int controls_between(Input a, Input b);

}  // namespace surefoot::solver
