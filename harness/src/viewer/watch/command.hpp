#pragma once

#include "surefoot/harness/command.hpp"

namespace surefoot::viewer {

[[nodiscard]] Command watch_command();

}  // namespace surefoot::viewer
