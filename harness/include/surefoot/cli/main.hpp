#pragma once

#include <vector>

#include "surefoot/cli/cli.hpp"

// Linking surefoot::viewer or surefoot::bench defines these.
#ifdef SUREFOOT_WITH_VIEWER
#include "surefoot/viewer/commands.hpp"
#endif
#ifdef SUREFOOT_WITH_BENCH
#include "surefoot/bench/command.hpp"
#endif

namespace surefoot {

/// The whole of a game's `main`: every command of the modules that the executable links.
template <class G>
int main(int argc, char** argv, const Starter& starter = {}) {
  std::vector<Command> commands = standard_commands(starter);
#ifdef SUREFOOT_WITH_VIEWER
  for (const Command& command : viewer_commands()) commands.push_back(command);
#endif
#ifdef SUREFOOT_WITH_BENCH
  commands.push_back(bench_command());
#endif
  return run_program(game_type<G>, commands, argc, argv);
}

}  // namespace surefoot
