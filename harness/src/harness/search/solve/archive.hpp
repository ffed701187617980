#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "harness/search/solve/frontier.hpp"
#include "harness/search/solve/route_problem.hpp"

namespace surefoot::solver {

/// What tells one state from another.
struct Observation {
  Vec2 position{};
  /// Pixels moved in the last tick.
  Vec2 velocity{};
  bool on_floor = false;
  bool jump_held = false;
  std::uint64_t lasting_state = 0;
  std::uint64_t tick = 0;
};

/// A state to play on from.
struct Node {
  Cursor::Mark mark = Cursor::kStart;
  /// The move that was being held.
  std::uint32_t move = 0;
  /// Of the run that led here.
  std::uint32_t effort = 0;
  std::uint32_t turns = 0;
};

/// One node for each cell of states that look alike, and the choice of which to try next.
class Archive {
 public:
  explicit Archive(const RouteProblem& problem) : problem_(problem) {}

  /// The node to fill in, if the state's cell is new or was harder to reach before. Else null.
  [[nodiscard]] Node* admit(const Observation& observation, std::uint32_t effort);
  /// Something must have been admitted.
  [[nodiscard]] Node choose(Random& random);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The frontiers take turns, each grouping the same nodes in its own way.
  enum Aim : std::uint8_t { kNewPlaces, kNewLastingStates, kGoal, kNewTimes, kAims };

  /// It repeats its node's effort, so that turning a state away reads no other memory.
  struct Cell {
    std::uint32_t node;
    std::uint32_t effort;
  };

  [[nodiscard]] Vec2 confined(Vec2 position) const;
  [[nodiscard]] std::uint64_t phase(std::uint64_t tick, std::size_t holds) const;
  [[nodiscard]] std::uint64_t cell_of(const Observation& observation) const;
  void add_to_frontiers(const Observation& observation, std::uint32_t index);
  void refine_if_exhausted();

  const RouteProblem& problem_;
  KeyTable<Cell> cells_;
  std::vector<Node> nodes_;
  std::array<Frontier, kAims> frontiers_;
  /// How many times the cells were halved.
  int fineness_ = 0;
  std::uint64_t turns_ = 0;
  std::uint64_t turns_when_refined_ = 0;
};

}  // namespace surefoot::solver
