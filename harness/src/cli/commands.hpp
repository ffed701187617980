#pragma once

// The commands that `standard_commands` lists.

#include "surefoot/cli/starter.hpp"
#include "surefoot/harness/command.hpp"

namespace surefoot {

[[nodiscard]] Command record_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command script_command();
[[nodiscard]] Command info_command();
[[nodiscard]] Command verify_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command test_command();
[[nodiscard]] Command repair_command();
[[nodiscard]] Command slack_command();
[[nodiscard]] Command sweep_command();
[[nodiscard]] Command feel_command();
[[nodiscard]] Command fit_command();
[[nodiscard]] Command recover_command();
[[nodiscard]] Command params_command();
[[nodiscard]] Command level_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command explore_command();
[[nodiscard]] Command shrink_command();
[[nodiscard]] Command render_command();
[[nodiscard]] Command client_command();
[[nodiscard]] Command conformance_command();
[[nodiscard]] Command init_command(const Starter& starter);

}  // namespace surefoot
