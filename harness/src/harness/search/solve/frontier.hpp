#pragma once

#include <cstddef>
#include <cstdint>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "harness/search/key_table.hpp"

namespace surefoot::solver {

/// Shares a search's turns between groups of states. The cheapest group goes next, and each turn
/// makes it dearer, so a dead end holds the search only for a while.
class Frontier {
 public:
  struct Price {
    double first = 0;
    double per_turn = 1;
  };

  /// `price` counts only if the group is new.
  void add(std::uint64_t group, std::uint32_t state, Price price);
  /// The states of the group whose turn it is, oldest first, until the next `add`. There must be
  /// one.
  [[nodiscard]] std::span<const std::uint32_t> take_turn();
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Group {
    double per_turn;
    std::vector<std::uint32_t> states{};
  };
  /// A price, and the group's index negated: of equals, the newest goes first.
  using Turn = std::pair<double, std::int64_t>;

  KeyTable<std::size_t> index_;
  std::vector<Group> groups_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
  std::size_t states_ = 0;
};

}  // namespace surefoot::solver
