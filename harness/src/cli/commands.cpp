#include "cli/commands.hpp"

#include "surefoot/cli/cli.hpp"

namespace surefoot {

std::vector<Command> standard_commands(const Starter& starter) {
  std::vector<Command> commands;
  commands.push_back(record_command());
  commands.push_back(trace_command());
  commands.push_back(script_command());
  commands.push_back(info_command());
  commands.push_back(verify_command());
  commands.push_back(diff_command());
  commands.push_back(test_command());
  commands.push_back(repair_command());
  commands.push_back(slack_command());
  commands.push_back(sweep_command());
  commands.push_back(feel_command());
  commands.push_back(fit_command());
  commands.push_back(recover_command());
  commands.push_back(params_command());
  commands.push_back(level_command());
  commands.push_back(solve_command());
  commands.push_back(render_command());
  commands.push_back(init_command(starter));
  return commands;
}

}  // namespace surefoot
