#pragma once

#include "surefoot/core/game.hpp"

namespace surefoot::testing {

/// The least game that can be played in a window. It walks 2 px a tick on an endless floor at
/// y = 0, and a press of `jump` on the floor starts a hop of 21 ticks.
class Walker {
 public:
  explicit Walker(const Setup& /*setup*/) {}

  static const GameInfo& info() {
    static const GameInfo game{
        .name = "walker", .buttons = {"left", "right", "jump"}, .independent = true};
    return game;
  }

  void step(Input input) {
    if (input.held(kLeft)) feet_.x -= 2;
    if (input.held(kRight)) feet_.x += 2;
    if (input.held(kJump) && !jump_was_held_ && feet_.y == 0) rise_ = 10;
    jump_was_held_ = input.held(kJump);
    feet_.y -= rise_;
    rise_ = feet_.y < 0 ? rise_ - 1 : 0;
  }

  void observe(Fields& fields) const {
    fields("x", feet_.x);
    fields("y", feet_.y);
    fields("on_floor", feet_.y == 0);
  }

  void draw_level(Drawing& drawing) const { drawing.line(Look::kSolid, {{-1e4, 0}, {1e4, 0}}); }
  void draw(Drawing& drawing) const { drawing.rect(Look::kCharacter, Rect{-8, -32, 8, 0} + feet_); }

 private:
  enum Button { kLeft, kRight, kJump };

  Vec2 feet_;
  double rise_ = 0;
  bool jump_was_held_ = false;
};

}  // namespace surefoot::testing
