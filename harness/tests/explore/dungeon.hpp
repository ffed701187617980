#pragma once

#include <algorithm>
#include <cmath>

#include "surefoot/core/game.hpp"

namespace surefoot::testing {

/// A corridor. The door at its right end finishes the game for one who has the key from its left
/// end. A gate before the door shuts behind the player; the seed says what opens it again.
class Dungeon {
 public:
  enum Gate : std::uint8_t { kNever, kByLever, kByHiddenLever, kAfterAWait };

  static constexpr double kKey = -200;
  /// In the middle of a cell of the map.
  static constexpr double kGate = 236;
  static constexpr double kDoor = 400;
  /// Where `pull` turns `charge` into NaN.
  static constexpr double kSocket = 100;

  struct State {
    double x = 0;
    int age = 0;
    int shut_for = 0;
    double charge = 0;
    bool key = false;
    bool lever = false;
    bool out = false;
  };

  explicit Dungeon(const Setup& setup) : gate_(static_cast<Gate>(setup.seed)) {}

  static const GameInfo& info() {
    static const GameInfo game{.name = "dungeon",
                               .buttons = {"pull"},
                               .axes = {"walk"},
                               .roles = {.x = "x", .y = "y", .finished = "out"}};
    return game;
  }

  void step(Input input) {
    constexpr int kWait = 2400;
    State& it = state;
    const bool is_open = it.lever || (gate_ == kAfterAWait && it.shut_for > kWait);
    const bool is_shut_in = it.x >= kGate && !is_open;
    ++it.age;
    it.shut_for += is_shut_in ? 1 : 0;
    it.x = std::clamp(it.x + 4 * input.axis(0), is_shut_in ? kGate : kKey, kDoor);
    it.key = it.key || it.x == kKey;
    it.out = it.out || (it.key && it.x == kDoor);
    if (!input.held(0)) return;
    it.lever = it.lever || (it.x == kDoor && (gate_ == kByLever || gate_ == kByHiddenLever));
    if (it.key && std::abs(it.x - kSocket) < 8) it.charge = std::nan("");
  }

  void observe(Fields& fields) const {
    fields("x", state.x);
    fields("y", 0.0);
    fields("age", state.age);
    fields("seconds", state.age / 60);
    fields("charge", state.charge);
    fields("key", state.key);
    fields("lever", state.lever && gate_ != kByHiddenLever);
    fields("out", state.out);
  }

  State state;

 private:
  Gate gate_;
};

struct SavingDungeon : Dungeon {
  using Dungeon::Dungeon;
  [[nodiscard]] State save() const { return state; }
  void restore(const State& saved) { state = saved; }
};

}  // namespace surefoot::testing
