#pragma once

// What names and properties suggest, by their words. docs/levels.md shows the table.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/maps/map.hpp"

namespace surefoot {

/// What the words of a name are about, as a set of the bits below.
using Topics = std::uint32_t;

namespace topic {
inline constexpr Topics kCollision = 1U << 0U;
/// Usually solid, but a map with a collision layer uses the same words for its art.
inline constexpr Topics kGround = 1U << 1U;
inline constexpr Topics kPlatform = 1U << 2U;
inline constexpr Topics kMaterial = 1U << 3U;
/// The main layer of a map that marks nothing.
inline constexpr Topics kMain = 1U << 4U;
inline constexpr Topics kOneWay = 1U << 5U;
inline constexpr Topics kIce = 1U << 6U;
inline constexpr Topics kLadder = 1U << 7U;
inline constexpr Topics kHazard = 1U << 8U;
inline constexpr Topics kGoal = 1U << 9U;
inline constexpr Topics kPlayer = 1U << 10U;
inline constexpr Topics kStart = 1U << 11U;
inline constexpr Topics kMoving = 1U << 12U;
/// May end a level, or do anything else.
inline constexpr Topics kTrigger = 1U << 13U;
inline constexpr Topics kScenery = 1U << 14U;
/// Scenery in some games, the ground in others.
inline constexpr Topics kFront = 1U << 15U;
/// Part of the game that the simulator lacks.
inline constexpr Topics kOther = 1U << 16U;
inline constexpr Topics kLiquid = 1U << 17U;
inline constexpr Topics kNot = 1U << 18U;
/// Scenery by itself, but before another word it may only say what kind: `Cloud Platforms`.
inline constexpr Topics kTheme = 1U << 19U;
/// What a spawner may make: an enemy or an item. Always comes with `kOther`.
inline constexpr Topics kSpawned = 1U << 20U;
}  // namespace topic

enum class Source : std::uint8_t { kName, kClass, kProperty };

/// One name, class or property.
struct Hint {
  Source source = Source::kName;
  /// As `[roles]` would list it.
  std::string name{};
  Topics topics = 0;
  /// What it says that the thing is not: `collides=false`.
  Topics denies = 0;
  /// It has a word that is unknown, or that games use in several ways.
  bool doubtful = false;
  /// What it would say, and deny, if its value were a boolean: `solid=""`, `solid=0`.
  Topics may_say = 0;
  Topics may_deny = 0;
};

using Hints = std::vector<Hint>;

/// What the words of `text` are about, whatever else it holds.
[[nodiscard]] Topics topics_of(std::string_view text);

/// Classes first, then properties, then the name. What a thing is limits what the rest can make of
/// it: an `Item` whose `type` is `Ladder` is no ladder.
[[nodiscard]] Hints hints_in(const Labels& labels);

/// The first hint with any of `topics`, a sure one if possible; or null.
[[nodiscard]] const Hint* find_hint(const Hints& hints, Topics topics);

/// Whether any of them says that the thing is not one of `topics`.
[[nodiscard]] bool denies(const Hints& hints, Topics topics);

/// Whether a name in `[roles]` means this thing. Letter case is ignored.
[[nodiscard]] bool has_name(const Labels& labels, std::string_view name);

/// In lower case and without separators, so that `moveX` and `move_x` are one key.
[[nodiscard]] std::string folded(std::string_view name);

/// The folded name by which a property counts. That of `stats.damage`, a member of a class, is
/// `damage`; but `weapon.damage` is about something else, and stays whole.
[[nodiscard]] std::string key_of(std::string_view property);

/// The value of the property whose folded name, or else whose key, is `key`; or null.
[[nodiscard]] const std::string* find_property(const Labels& labels, std::string_view key);

/// Empty unless `value` is true, yes, 1, false or no. A 0 or an empty text is what editors write
/// for any number or text that was left alone.
[[nodiscard]] std::optional<bool> truth_of(std::string_view value);

}  // namespace surefoot
