#pragma once

#include <box2d/b2_world.h>

#include <string>
#include <surefoot/core/game.hpp>
#include <surefoot/sim/mover.hpp>
#include <vector>

#include "level.hpp"

namespace crates {

enum Button { kLeft, kRight, kJump, kDash };

struct Tuning {
  double run_speed, jump_speed, gravity, dash_speed, dash_ticks, dash_cooldown_ticks,
      crate_friction;
};

/// Run, jump, dash and push crates. It has no snapshots, since putting bodies back doesn't restore
/// a `b2World`'s contacts, and isn't `independent`, since `b2World::Step` writes globals.
class Game {
 public:
  explicit Game(const surefoot::Setup& setup);
  static const surefoot::GameInfo& info();
  void step(surefoot::Input input);
  void observe(surefoot::Fields& fields) const;

  static std::string load_level(const surefoot::LevelRequest& request,
                                surefoot::Warnings& warnings);
  static surefoot::LevelDescription describe_level(const surefoot::LevelRequest& request,
                                                   surefoot::Warnings& warnings);
  static std::string build_level(const surefoot::Blockout& blockout);
  void draw_level(surefoot::Drawing& drawing) const;
  void draw(surefoot::Drawing& drawing) const;

 private:
  void update_dash(bool pressed);
  [[nodiscard]] surefoot::Vec2 velocity(int steer, bool jump_pressed) const;
  [[nodiscard]] surefoot::Rect hero_box() const;

  Tuning tuning_;
  Level level_;
  b2World world_;
  std::vector<b2Body*> crates_;
  surefoot::Mover hero_;

  surefoot::Input previous_;
  int facing_ = 1;
  int dash_ticks_ = 0;
  int cooldown_ticks_ = 0;
  bool dead_ = false;
  bool finished_ = false;
};

}  // namespace crates
