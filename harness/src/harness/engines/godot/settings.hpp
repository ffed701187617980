#pragma once

#include <filesystem>

#include "harness/engines/remote/program.hpp"
#include "toml/toml_file.hpp"

namespace surefoot::godot {

/// The `[godot]` table of a `surefoot.toml`.
struct Settings {
  /// The folder of `project.godot`.
  std::filesystem::path project{};
  /// Its place, its timeout and what the driver is told. It has no command yet.
  remote::Program program{};
};

/// Throws `Error` at the line of a mistake, or if there is no Godot 4 project.
[[nodiscard]] Settings read_settings(const toml::table& table,
                                     const std::filesystem::path& project_file);

/// A scene's `res://` path, from that or from a path to its file. Throws `Error` unless it is a
/// scene of the project in the folder `project`.
[[nodiscard]] std::string scene_name(const std::filesystem::path& project,
                                     const std::filesystem::path& scene);

/// The file of a `res://` path.
[[nodiscard]] std::filesystem::path file_of(const std::filesystem::path& project,
                                            std::string_view resource);

}  // namespace surefoot::godot
