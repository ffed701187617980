#pragma once

// Godot's import rewrites a project's files, so the engine only ever sees a copy, in the user's
// cache: `$SUREFOOT_CACHE`, or else `surefoot` in `$XDG_CACHE_HOME` or `~/.cache`.

#include <filesystem>

#include "harness/engines/godot/executable.hpp"

namespace surefoot::godot {

/// Brings the copy of `project` up to date, imports it if need be, and gives its folder. Throws
/// `Error` if either fails.
[[nodiscard]] std::filesystem::path imported_copy(const std::filesystem::path& project,
                                                  const Executable& engine);

/// Writes the driver's files to the cache, and gives the path of its main script.
[[nodiscard]] std::filesystem::path unpacked_driver();

}  // namespace surefoot::godot
