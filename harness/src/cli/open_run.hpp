// The run that a command's REPLAY argument names.
#pragma once

#include <filesystem>
#include <optional>

#include "harness/suite/loaded_test.hpp"
#include "surefoot/harness/command.hpp"

namespace surefoot {

struct OpenRun {
  LoadedTest loaded{};
  Prepared today{};
  /// The argument itself, or the script that a replay is the golden of.
  std::optional<Script> script{};
};

/// A replay or a script, on today's files and the command line's overrides. With `may_use_stored`,
/// a replay whose files have gone runs on the setup stored in it.
[[nodiscard]] OpenRun open_run(const Arguments& arguments, Context& context, bool may_use_stored);

}  // namespace surefoot
