#pragma once

struct Player {
  double x = 0, y = 0, vy = 0;
  bool grounded = true;
};

inline void update(Player& player, double steer, bool jump, double jump_speed, double dt) {
  player.vy = player.grounded && jump ? -jump_speed : player.vy + 1200 * dt;
  player.x += steer * 180 * dt;
  player.y += player.vy * dt;
  player.grounded = player.y >= 0;
  if (player.grounded) player.y = player.vy = 0;
}
