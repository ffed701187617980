#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "surefoot/cli/cli.hpp"

namespace surefoot::testing {

struct Outcome {
  int exit = 0;
  std::string out;
  std::string err;
};

/// Runs a command line in this process.
inline Outcome run_cli(const GameType& game, const std::vector<std::string>& words,
                       const std::vector<Command>& commands = standard_commands()) {
  std::ostringstream out;
  std::ostringstream err;
  Context context{game, game.info.name, out, err};
  const int exit = run_command_line(commands, words, context);
  return {exit, out.str(), err.str()};
}

}  // namespace surefoot::testing
