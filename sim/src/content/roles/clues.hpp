#pragma once

// What names and properties suggest, by their words. docs/levels.md shows the table.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/maps/map.hpp"

namespace surefoot {

using Senses = std::uint32_t;

namespace sense {
inline constexpr Senses kCollision = 1U << 0U;
/// Usually solid, but a map with a collision layer uses the same words for its art.
inline constexpr Senses kGround = 1U << 1U;
inline constexpr Senses kPlatform = 1U << 2U;
inline constexpr Senses kMaterial = 1U << 3U;
/// The main layer of a map that marks nothing.
inline constexpr Senses kMain = 1U << 4U;
inline constexpr Senses kOneWay = 1U << 5U;
inline constexpr Senses kIce = 1U << 6U;
inline constexpr Senses kLadder = 1U << 7U;
inline constexpr Senses kHazard = 1U << 8U;
inline constexpr Senses kGoal = 1U << 9U;
inline constexpr Senses kPlayer = 1U << 10U;
inline constexpr Senses kStart = 1U << 11U;
inline constexpr Senses kMoving = 1U << 12U;
/// May end a level, or do anything else.
inline constexpr Senses kTrigger = 1U << 13U;
inline constexpr Senses kScenery = 1U << 14U;
/// Scenery in some games, the ground in others.
inline constexpr Senses kFront = 1U << 15U;
/// Part of the game that the simulator lacks.
inline constexpr Senses kOther = 1U << 16U;
inline constexpr Senses kLiquid = 1U << 17U;
inline constexpr Senses kNot = 1U << 18U;
/// Scenery by itself, but before another word it may only say what kind: `Cloud Platforms`.
inline constexpr Senses kTheme = 1U << 19U;
}  // namespace sense

enum class Source : std::uint8_t { kName, kClass, kProperty };

/// One name, class or property.
struct Clue {
  Source source = Source::kName;
  /// As `[roles]` would list it.
  std::string name{};
  Senses senses = 0;
  /// What it says that the thing is not: `collides=false`.
  Senses denies = 0;
  /// It has a word that is unknown, or that games use in several ways.
  bool doubtful = false;
};

using Clues = std::vector<Clue>;

/// Classes first, then properties, then the name.
[[nodiscard]] Clues clues_in(const Labels& labels);

/// The first clue with any of `senses`, a sure one if possible; or null.
[[nodiscard]] const Clue* find_clue(const Clues& clues, Senses senses);

/// Whether a name in `[roles]` means this thing. Letter case is ignored.
[[nodiscard]] bool answers_to(const Labels& labels, std::string_view name);

/// In lower case and without separators, so that `moveX` and `move_x` are one key.
[[nodiscard]] std::string folded(std::string_view name);

/// The value of the property whose folded name is `key`, or null.
[[nodiscard]] const std::string* find_property(const Labels& labels, std::string_view key);

/// A property that is present but empty is true.
[[nodiscard]] std::optional<bool> truth_of(std::string_view value);

}  // namespace surefoot
