#pragma once

// Which game a command runs: that of the nearest `surefoot.toml` above the files that it is given.

#include <span>
#include <vector>

#include "surefoot/harness/command.hpp"
#include "surefoot/harness/results.hpp"

namespace surefoot {

/// Runs `command` on the game that its arguments or the working folder lead to.
Exit run_on_its_game(const Command& command, const Arguments& arguments, Context& context);

/// The game that all of `tests` belong to. Throws `Error` if they belong to several.
[[nodiscard]] const GameType& game_of_all(std::span<const TestCase> tests, const Context& context);

struct TestGroup {
  const GameType* game = nullptr;
  std::vector<TestCase> tests{};
};

/// In the order of each game's first test. Without tests, there is one empty group.
[[nodiscard]] std::vector<TestGroup> group_by_game(std::span<const TestCase> tests,
                                                   const Context& context);

/// A copy of `context` for another game.
[[nodiscard]] Context with_game(const Context& context, const GameType& game);

}  // namespace surefoot
