#pragma once

#include <filesystem>
#include <string>

#include "core/os/process.hpp"

namespace surefoot::godot {

struct Executable {
  std::filesystem::path path{};
  /// As `--version` prints it.
  std::string version{};
};

/// `$GODOT`, or else `godot` or `godot4` on the `PATH`. Throws `Error` unless that is Godot 4.
[[nodiscard]] Executable find_executable();

/// Starts the engine with no access to the user's saved games or editor settings.
[[nodiscard]] os::Launch launch_of(const Executable& engine,
                                   const std::vector<std::string>& arguments);

/// What the engine's log starts the errors of scripts and scenes with.
[[nodiscard]] std::vector<std::string> error_marks();

}  // namespace surefoot::godot
