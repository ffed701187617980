#pragma once

#include <surefoot/core/game.hpp>
#include <surefoot/core/text.hpp>

#include "player.hpp"

class Hop {
 public:
  // The level is the bytes of a file, in any format. Ours says where the player starts.
  explicit Hop(const surefoot::Setup& setup)
      : jump_speed_(surefoot::param_value(kJumpSpeed, setup.params)),
        player_{.x = surefoot::parse_number(surefoot::trim(setup.level), "the level")} {}

  static const surefoot::GameInfo& info() {
    static const surefoot::GameInfo game{
        .name = "hop", .tick_rate = 60, .buttons = {"jump"}, .axes = {"x"}, .params = {kJumpSpeed}};
    return game;
  }

  // Buttons and axes are numbered as `info` lists them.
  void step(surefoot::Input input) {
    update(player_, input.axis(0), input.held(0), jump_speed_, 1.0 / 60);
  }

  // These are stored and compared on every tick.
  void observe(surefoot::Fields& fields) const {
    fields("x", player_.x);
    fields("y", player_.y);
    fields("vy", player_.vy);
    fields("on_floor", player_.grounded);
  }

 private:
  static constexpr surefoot::ParamInfo kJumpSpeed{
      .key = "jump.speed", .unit = "px/s", .initial = 420, .min = 0, .max = 2000};

  double jump_speed_;
  Player player_;
};
