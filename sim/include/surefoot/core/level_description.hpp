// Not for users to include: `core/game.hpp` brings it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/core/drawing.hpp"
#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// The part of one layer that took one role by one rule.
struct LayerRole {
  std::string layer{};
  /// As a user would write it: `solid`, `one_way`, `decoration`.
  std::string role{};
  /// What decided it, in words.
  std::string rule{};
  std::size_t cells = 0;
  std::size_t objects = 0;
};

/// What a game understood of a level.
struct LevelDescription {
  std::optional<Vec2> spawn{};
  std::vector<Rect> goals{};
  Drawing drawing{};
  std::vector<LayerRole> layers{};
  /// How many are left after merging.
  std::size_t shapes = 0;
};

}  // namespace surefoot
