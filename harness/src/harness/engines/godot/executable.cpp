#include "harness/engines/godot/executable.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <optional>

#include "core/os/os.hpp"
#include "harness/engines/remote/connection.hpp"

namespace surefoot::godot {
namespace {

namespace fs = std::filesystem;

Executable ask_version(const fs::path& path) {
  const os::Process process(launch_of({path}, {"--headless", "--version"}));
  const auto end = process.wait(std::chrono::seconds(20));
  std::ifstream log(process.log());
  for (std::string line; std::getline(log, line);) {
    if (line.size() > 2 && line[0] >= '1' && line[0] <= '9' && line[1] == '.') return {path, line};
  }
  throw Error(path, fmt::format("isn't a Godot that works: asked for its version, it {}{}",
                                end ? remote::describe_ending(*end) : "hangs",
                                remote::excerpt_of(process.log(), {})));
}

}  // namespace

Executable find_executable() {
  const std::string named = os::variable("GODOT");
  const bool is_named = !named.empty();
  std::optional<Executable> other;
  for (const std::string& name :
       is_named ? std::vector<std::string>{named} : std::vector<std::string>{"godot", "godot4"}) {
    const std::optional<fs::path> path = os::find_program(name);
    if (!path) continue;
    other = ask_version(*path);
    if (other->version.starts_with("4.")) return *other;
  }
  if (other) {
    throw Error(other->path, fmt::format("is Godot {}, and surefoot needs Godot 4; set GODOT to it",
                                         other->version));
  }
  if (is_named) {
    throw Error("GODOT", fmt::format("'{}' is no program; name Godot 4's executable", named));
  }
  throw Error(
      "no Godot engine was found; set GODOT to Godot 4's executable, or put godot or godot4 "
      "on the PATH");
}

os::Launch launch_of(const Executable& engine, const std::vector<std::string>& arguments) {
  os::Launch launch{.command = {engine.path.string()},
                    .scratch_variables = {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}};
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  return launch;
}

std::vector<std::string> error_marks() {
  return {"SCRIPT ERROR", "Parse Error", "Failed to load", "Failed loading", "CrashHandler"};
}

}  // namespace surefoot::godot
