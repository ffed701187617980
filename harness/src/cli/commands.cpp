#include "cli/commands.hpp"

#include "surefoot/cli/cli.hpp"

namespace surefoot {

std::vector<Command> standard_commands(const Starter& starter) {
  return {record_command(),      trace_command(),      script_command(), info_command(),
          verify_command(),      diff_command(),       test_command(),   repair_command(),
          slack_command(),       sweep_command(),      feel_command(),   fit_command(),
          recover_command(),     params_command(),     level_command(),  solve_command(),
          explore_command(),     shrink_command(),     render_command(), client_command(),
          conformance_command(), init_command(starter)};
}

}  // namespace surefoot
