#pragma once

// Finding inputs that finish a level.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/harness/progress.hpp"

namespace surefoot {

/// Searches count simulated ticks, not seconds, so that a result is the same on any machine.
inline constexpr std::uint64_t kDefaultBudget = 60'000'000;
inline constexpr std::size_t kDefaultSearchBytes = std::size_t{1000} * 1000 * 1000;

struct SolveOptions {
  std::uint64_t budget = kDefaultBudget;
  std::size_t max_bytes = kDefaultSearchBytes;
  /// The route starts with these inputs. They aren't copied.
  std::span<const Input> prefix{};
  /// Whether a row, of a character that is alive, ends the search. The route then ends on that
  /// very tick. By default: it has finished, and the route goes on for a few ticks more.
  std::function<bool(std::span<const double>)> arrived{};
  /// Where to head for. By default: the game's goals.
  std::optional<Vec2> target{};
  Progress progress{};
};

struct Solution {
  bool found = false;
  /// From tick 0: the route or, if none was found, the run that came nearest.
  std::vector<Input> inputs{};
  /// Where those inputs lead.
  Vec2 end{};
  std::uint64_t ticks_spent = 0;
};

/// A route is replayed on a fresh game before it is returned. Finding none proves nothing. Throws
/// `Error` if the game lacks a role that it needs, or the replay shows that it isn't deterministic.
[[nodiscard]] Solution solve(const GameType& game, const Setup& setup,
                             const SolveOptions& options = {});

/// The goals that a search heads for: the game's hinted ones, or else those that it draws.
[[nodiscard]] std::vector<Rect> known_goals(const GameType& game, const Setup& setup);

}  // namespace surefoot
