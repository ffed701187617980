#pragma once

#include "surefoot/harness/command.hpp"

namespace surefoot::viewer {

[[nodiscard]] Command play_command();

}  // namespace surefoot::viewer
