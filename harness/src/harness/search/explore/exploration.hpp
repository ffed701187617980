// Questions about all that a player could do in a level, and not about one run.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/explore/mapper.hpp"

namespace surefoot {

/// How finely and how completely a level was searched.
struct Coverage {
  /// The side of a cell of ground, in pixels.
  double cell_size = 0;
  /// On the ground and in the air.
  std::size_t places = 0;
  std::uint64_t ticks = 0;
  mapping::Limit limit = mapping::Limit::kNone;
  bool reaches_goal = false;

  /// Every place that was found had its attempts. That is still no proof that there is no other.
  [[nodiscard]] bool is_complete() const { return limit == mapping::Limit::kNone; }
};

/// Something that a search found, with a run that showed it on a fresh game.
struct Finding {
  /// From tick 0.
  std::vector<Input> inputs{};
  /// The position on each tick of them, and so never empty.
  std::vector<Vec2> path{};
  /// A position in each cell of its ground, if it is about ground.
  std::vector<Vec2> ground{};
  bool is_endless_fall = false;

  [[nodiscard]] Vec2 position() const { return path.back(); }
};

struct ExploreOptions {
  /// For each tuning.
  Budget::Limits limits{};
  /// The search starts where these inputs end.
  std::span<const Input> prefix{};
  /// If it is given, the search is only for a tick on which this holds.
  const Expectation* wanted = nullptr;
  bool finds_traps = true;
  /// The same level under another tuning, to compare with.
  const Setup* against = nullptr;
  /// The most threads to use, or 0 for one on each core. Results don't depend on it.
  std::size_t jobs = 1;
};

struct Exploration {
  /// After the prefix the player is dead or has finished, so nothing was searched.
  bool has_ended = false;
  Coverage coverage{};
  /// A position in each cell where the player can stand.
  std::vector<Vec2> ground{};
  /// For `ExploreOptions::wanted`.
  std::optional<Finding> witness{};
  /// Each list goes from left to right.
  std::vector<Finding> traps{};

  /// Of the other tuning.
  std::optional<Coverage> against{};
  /// Ground that only today's tuning reaches.
  std::vector<Finding> gained{};
  /// Ground that only the other reaches. These inputs are for that one.
  std::vector<Finding> lost{};

  Drawing level{};
  /// Where the search started.
  Vec2 start{};
  int tick_rate = 0;

  [[nodiscard]] bool is_complete() const {
    return coverage.is_complete() && (!against || against->is_complete());
  }
};

/// Throws `Error` if the game has no position, or if a finding doesn't repeat on a fresh game.
[[nodiscard]] Exploration explore_level(const GameType& game, const Setup& setup,
                                        const ExploreOptions& options);

/// False if the level is known to have no way to finish.
[[nodiscard]] bool has_goal(const GameType& game, const Setup& setup);
/// Throws `Error`, for `command` and at `level`, unless it may have one.
void require_goal(const GameType& game, const Setup& setup, std::string_view command,
                  const std::string& level);

}  // namespace surefoot
