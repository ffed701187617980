#ifndef _WIN32

#include "surefoot/core/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <list>
#include <thread>

#include "core/os/os.hpp"

namespace surefoot {
namespace {

std::atomic<bool> cleans_up;
/// Guards `unfinished_paths`. A signal handler may not take a mutex.
std::atomic_flag busy;
/// The signal that has arrived, or 0.
std::atomic<int> pending_signal;

/// Newest first. Never destroyed, because a game's global may save its replay as the program ends.
std::list<std::string>& unfinished_paths() {
  static auto* const paths = new std::list<std::string>;
  return *paths;
}

void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != from) continue;
    action.sa_handler = to;
    action.sa_flags = SA_NODEFER | SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

/// It never waits: if a `Lock` is held, that calls it again on release.
void on_interrupt(int number) {
  pending_signal = number;
  // The flag is never cleared after this, so no other thread starts another file.
  if (busy.test_and_set()) return;
  for (const std::string& path : unfinished_paths()) static_cast<void>(std::remove(path.c_str()));
  // Dying of the signal, not just exiting, is what stops a shell's loop too.
  replace_handlers(on_interrupt, SIG_DFL);
  static_cast<void>(std::raise(number));
  // A container's first process can't die of its own signal.
  std::_Exit(128 + number);
}

/// Holds `busy`. Signals are caught while it does, and afterwards if a path is unfinished.
struct Lock {
  Lock() {
    while (busy.test_and_set()) std::this_thread::yield();
    if (cleans_up) replace_handlers(SIG_DFL, on_interrupt);
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    if (cleans_up && unfinished_paths().empty()) replace_handlers(on_interrupt, SIG_DFL);
    busy.clear();
    if (pending_signal != 0) on_interrupt(pending_signal);
  }
};

}  // namespace

void clean_up_on_interrupt() { cleans_up = true; }

void mark_unfinished(const std::filesystem::path& path) {
  const Lock lock;
  unfinished_paths().push_front(path.string());
}

void unmark_unfinished(const std::filesystem::path& path) {
  const Lock lock;
  unfinished_paths().remove(path.string());
}

void os::without_interrupts(const std::function<void()>& action) {
  const Lock lock;
  action();
}

std::FILE* os::create_unfinished(const std::filesystem::path& path) {
  const Lock lock;
  std::FILE* file = create_new(path);
  if (file != nullptr) unfinished_paths().push_front(path.string());
  return file;
}

}  // namespace surefoot

#endif
