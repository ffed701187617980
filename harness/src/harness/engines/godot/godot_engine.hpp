#pragma once

#include <memory>
#include <optional>

#include "harness/engines/engine.hpp"
#include "harness/engines/godot/settings.hpp"

namespace surefoot::godot {

/// The program that runs the driver in an imported copy of the game. Throws `Error` if there is no
/// engine, or the import fails.
[[nodiscard]] remote::Program driver_program(const Settings& settings);

[[nodiscard]] std::shared_ptr<Engine> make_engine(const Settings& settings);

/// What the driver finds out by playing `level`, which may be empty: an object with keys of the
/// `[godot]` table, and its doubts in `notes`.
[[nodiscard]] remote::Json guess_settings(const Settings& settings,
                                          const std::filesystem::path& level);

}  // namespace surefoot::godot
