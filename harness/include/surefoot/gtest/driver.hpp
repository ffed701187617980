// Not for users to include: `gtest/matchers.hpp` brings it.
#pragma once

// Play written as C++.

#include <gtest/gtest.h>

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/replay.hpp"

namespace surefoot {

/// Plays any game, and keeps every tick. Keys and conditions are spelt as in scripts:
/// `right jump x=0.5`, `y = 400 +- 0.25`. A wrong key, field or file throws `Error`.
class Driver {
 public:
  /// `level` may be empty, for the game's default. `settings` are `key=value`. The project that
  /// holds the level gives the default tuning.
  explicit Driver(GameType game, const std::filesystem::path& level = {},
                  const std::vector<std::string>& settings = {});
  /// For a tuning, spawn, goal or seed as well.
  Driver(GameType game, const Recipe& recipe);

  Driver& hold(std::string_view keys, int ticks);
  /// Holds for one tick. Two presses of a key need a tick without it between them.
  Driver& press(std::string_view keys) { return hold(keys, 1); }
  Driver& wait(int ticks) { return hold("", ticks); }
  /// Takes no tick if the condition already holds. Throws `Error` if it doesn't within `limit`
  /// ticks.
  Driver& hold_until(std::string_view keys, std::string_view condition, int limit = 3600);

  /// The present value: a flag is 0 or 1, a choice its index, a set its mask.
  [[nodiscard]] double field(std::string_view name) const;
  [[nodiscard]] std::size_t tick() const { return run_.inputs.size(); }
  /// The run so far, which `write_replay` can save.
  [[nodiscard]] const Replay& replay() const { return run_; }

  /// Checks what may follow `expect` in a script, `never` and `eventually` included.
  [[nodiscard]] ::testing::AssertionResult satisfies(std::string_view expectation) const;

  /// Judges the run so far as `test` would, and fails with its report. With `SUREFOOT_UPDATE=1` in
  /// the environment it writes a new or drifted golden and passes; it never writes a broken run.
  [[nodiscard]] ::testing::AssertionResult matches_golden(
      const std::filesystem::path& golden) const;

 private:
  void step(Input input);

  GameType game_;
  Replay run_;
  /// Judging starts games of its own, and a game with globals allows one at a time. So
  /// `matches_golden` drops this one, and the next tick rebuilds it.
  mutable std::unique_ptr<Instance> instance_;
};

/// The present tick and its fields, as GoogleTest prints a driver.
std::ostream& operator<<(std::ostream& out, const Driver& driver);

}  // namespace surefoot
