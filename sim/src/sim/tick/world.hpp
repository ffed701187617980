#pragma once

#include <string_view>

#include "sim/level/level_geometry.hpp"
#include "sim/tuning/rules.hpp"

namespace surefoot {

/// What a tick reads besides the state and the input. One block of memory, so that a tick follows
/// no pointer to reach it.
struct World {
  /// More padding means fewer broad-phase queries, and more pieces in each.
  static constexpr double kCachePadding = 192;
  /// Below all geometry.
  static constexpr double kVoidDepth = 256;

  World(const Params& params, std::string_view level, double cache_padding = kCachePadding)
      : rules(params),
        geometry(level, rules.common.tick_rate),
        scene(geometry, rules.hull, cache_padding, geometry.capacity()),
        has_platforms(!geometry.platforms().empty()),
        void_top(geometry.bottom() + kVoidDepth) {}

  Rules rules;
  LevelGeometry geometry;
  /// A cache, which changes no result.
  mutable Scene scene;
  bool has_platforms;
  /// A character whose head gets this low has fallen out of the level.
  double void_top;
};

}  // namespace surefoot
