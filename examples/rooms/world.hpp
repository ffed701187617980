#pragma once

// The game itself: a corridor of rooms, in which slimes crawl towards the player.

#include <cmath>
#include <cstddef>
#include <vector>

inline constexpr double kRoomWidth = 400;
/// Of the player and of a slime.
inline constexpr double kSize = 16;

/// For each room, where its slimes start.
using Map = std::vector<std::vector<double>>;

struct World {
  std::size_t room = 0;
  /// Within the room.
  double x = kSize, y = 0, vy = 0;
  std::vector<double> slimes{};
  bool dead = false, won = false;
};

inline void update(World& world, const Map& map, bool runs, bool jumps, double speed) {
  constexpr double kDt = 1.0 / 60;
  if (world.dead || world.won) return;
  world.vy = world.y == 0 && jumps ? -300 : world.vy + 1200 * kDt;
  world.y += world.vy * kDt;
  if (world.y >= 0) world.y = world.vy = 0;
  if (runs) world.x += speed * kDt;

  for (double& slime : world.slimes) {
    slime -= 30 * kDt;
    if (std::abs(slime - world.x) < kSize && world.y > -kSize) world.dead = true;
  }
  std::erase_if(world.slimes, [](double slime) { return slime < 0; });

  if (world.x < kRoomWidth) return;
  world.won = world.room + 1 == map.size();
  if (world.won) return;
  world.x = kSize;
  world.slimes = map[++world.room];
}
