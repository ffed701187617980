#pragma once

// What a stored run looked like.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/harness/intent.hpp"

namespace surefoot::render {

struct Frame {
  std::uint64_t tick = 0;
  Vec2 feet{};
  /// All that moves, the character included.
  Drawing actors{};
  /// How many points of the path lie behind it.
  std::size_t path_size = 0;
};

struct Footage {
  std::string name{};
  Drawing level{};
  /// The feet, on every tick or, in a long run, at even intervals.
  std::vector<Vec2> path{};
  std::vector<Frame> frames{};
  Fate fate{};
};

/// Takes a frame at each of the rising `ticks`, and the path from the first to the last. A run that
/// has ended stays as it was. The path is the stored one, even if the game would now play another.
[[nodiscard]] Footage film(const GameType& game, const std::filesystem::path& replay,
                           std::span<const std::uint64_t> ticks);

/// `gap: finished at tick 163`.
[[nodiscard]] std::string caption(const Footage& run, std::uint64_t tick);

/// The first run's level, and every run's path.
[[nodiscard]] std::string draw_svg(std::span<const Footage> runs);

inline constexpr int kFramesASecond = 25;

/// An animation that loops. All runs have frames of the same ticks.
[[nodiscard]] std::string draw_gif(std::span<const Footage> runs, int width);

}  // namespace surefoot::render
