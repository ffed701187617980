#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/os/process.hpp"
#include "harness/engines/remote/message.hpp"

namespace surefoot::remote {

/// A game that runs in processes of its own, and speaks docs/protocol.md.
struct Program {
  /// What messages start with: the settings' file.
  std::string place{};
  /// The same for every process but the one that a person plays.
  os::Launch launch{};
  os::Launch live_launch{};
  /// Sent with `hello`.
  Json settings = Json::object();
  /// Silence for this long means that it hangs.
  os::Milliseconds timeout = std::chrono::seconds(20);
  /// The process that has described the game is as good as a new one for playing it.
  bool describer_can_play = false;
  /// In its output, a line that holds one of these is an error; the next line says where.
  std::vector<std::string> error_marks{};
  /// Once a game has started, a line that holds one of these ends the run.
  std::vector<std::string> fatal_marks{};
  /// And a line that starts with this, if it isn't empty, is passed on as a warning.
  std::string warning_mark{};
  /// Gets the warnings of its replies, from any thread.
  std::function<void(const std::string&)> warn{};
};

}  // namespace surefoot::remote
