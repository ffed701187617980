#pragma once

#include <algorithm>

#include "surefoot/core/game.hpp"

namespace surefoot::testing {

/// A corridor with a key at its left end and a door at its right, which finishes the game for one
/// who has the key and holds `open`. It has no hooks, and an axis to steer by.
class Vault {
 public:
  static constexpr double kKey = -300;
  static constexpr double kDoor = 400;

  struct State {
    double x = 0;
    int age = 0;
    bool key = false;
    bool out = false;
  };

  explicit Vault(const Setup& /*setup*/) {}

  static const GameInfo& info() {
    static const GameInfo game{.name = "vault",
                               .buttons = {"open"},
                               .axes = {"walk"},
                               .roles = {.x = "x", .y = "y", .finished = "out"}};
    return game;
  }

  void step(Input input) {
    ++state.age;
    state.x = std::clamp(state.x + 4 * input.axis(0), kKey, kDoor);
    state.key = state.key || state.x == kKey;
    state.out = state.out || (state.key && state.x == kDoor && input.held(0));
  }

  void observe(Fields& fields) const {
    fields("x", state.x);
    fields("y", 0.0);
    fields("age", state.age);
    fields("key", state.key);
    fields("out", state.out);
  }

  State state;
};

struct SavingVault : Vault {
  using Vault::Vault;
  [[nodiscard]] State save() const { return state; }
  void restore(const State& saved) { state = saved; }
};

inline Input walk(double tilt) {
  Input input;
  input.set_axis(0, tilt);
  return input;
}

}  // namespace surefoot::testing
