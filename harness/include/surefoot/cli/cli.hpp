// Not for users to include: `cli/main.hpp` brings it.
#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "surefoot/cli/starter.hpp"
#include "surefoot/harness/command.hpp"

namespace surefoot {

/// Every command that needs neither a window nor Google Benchmark.
[[nodiscard]] std::vector<Command> standard_commands(const Starter& starter = {});

/// Runs the command that `words` (those after the program's name) ask for, and returns its exit
/// code. Errors go to `context.err`; nothing is thrown.
int run_command_line(std::span<const Command> commands, std::span<const std::string> words,
                     Context& context);

/// `run_command_line` on the process's arguments and streams.
int run_program(GameType (*make_game)(), std::span<const Command> commands, int argc, char** argv);

}  // namespace surefoot
