// The parts of running a program that are the same on every system.
#include "core/os/process.hpp"

#include <atomic>
#include <csignal>

#include "core/os/os.hpp"

namespace surefoot::os {
namespace {

std::atomic<bool> interrupted;

}  // namespace

Process::~Process() { end(); }

Launch Process::with_scratch_variables(Launch launch) const {
  // The log is beside this folder, so that the child may empty it.
  const std::filesystem::path own = scratch_ / "own";
  create_directory(own);
  for (const std::string& name : launch.scratch_variables) {
    launch.environment.emplace_back(name, own.string());
  }
  return launch;
}

std::string windows_argument(std::string_view word) {
  std::string quoted = "\"";
  // Backslashes are plain, unless a quote follows them.
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

InterruptCatcher::InterruptCatcher() {
  interrupted = false;
  const auto note = [](int /*number*/) { interrupted = true; };
  on_interrupt_ = std::signal(SIGINT, note);
  on_terminate_ = std::signal(SIGTERM, note);
}

InterruptCatcher::~InterruptCatcher() {
  static_cast<void>(std::signal(SIGINT, on_interrupt_));
  static_cast<void>(std::signal(SIGTERM, on_terminate_));
}

bool InterruptCatcher::caught() const { return interrupted; }

}  // namespace surefoot::os
