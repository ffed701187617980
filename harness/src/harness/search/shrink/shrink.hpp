#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/search.hpp"

namespace surefoot {

struct Shrunk {
  /// When the condition first held in the inputs that were given.
  std::size_t first_tick = 0;
  /// It holds on the last tick of these, as a fresh game has confirmed.
  std::vector<Input> inputs{};
  /// False if the budget ran out while edits were still to be tried.
  bool is_complete = true;
};

/// Short and simple inputs in which the condition of `keep` comes true. Nothing if it never does in
/// `inputs`. The result may get there by a way of its own.
[[nodiscard]] std::optional<Shrunk> shrink(const GameType& game, const Setup& setup,
                                           std::span<const Input> inputs, const Expectation& keep,
                                           const Budget::Limits& limits);

}  // namespace surefoot
