#include "surefoot/core/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <list>
#include <string>
#include <thread>
#include "core/unfinished.hpp"

namespace surefoot {
namespace {

using Handler = void (*)(int);
/// A list, because moving an entry from one to another allocates nothing.
using Paths = std::list<std::string>;

constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

std::atomic<bool> cleans_up;
/// Guards the unfinished paths. A handler may not take a mutex.
std::atomic_flag busy;

/// Never destroyed, because a game's global may save its replay as the program ends.
Paths& unfinished_paths() {
  static auto* const paths = new Paths;
  return *paths;
}

sigset_t interrupting_signals() {
  sigset_t set;
  sigemptyset(&set);
  for (const int number : kSignals) sigaddset(&set, number);
  return set;
}

/// Holds `busy`, and keeps the handler off this thread, where it would wait for ever. Don't
/// allocate under it: the handler may have stopped another thread inside `malloc`.
class Lock {
 public:
  Lock() {
    const sigset_t signals = interrupting_signals();
    pthread_sigmask(SIG_BLOCK, &signals, &before_);
    while (busy.test_and_set()) std::this_thread::yield();
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    busy.clear();
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t before_{};
};

void replace_handlers(Handler from, Handler to) {
  for (const int number : kSignals) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != from) continue;
    action.sa_handler = to;
    action.sa_mask = interrupting_signals();
    action.sa_flags = 0;
    sigaction(number, &action, nullptr);
  }
}

void clean_up_and_end(int number) {
  // It is never released, so no other thread starts another file.
  while (busy.test_and_set()) {
  }
  for (const std::string& path : unfinished_paths()) {
    if (unlink(path.c_str()) != 0) rmdir(path.c_str());
  }
  // Dying of the signal, not just exiting, is what stops a shell's loop too.
  replace_handlers(clean_up_and_end, SIG_DFL);
  static_cast<void>(raise(number));
  const sigset_t signals = interrupting_signals();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  // A container's first process can't die of its own signal.
  _exit(128 + number);
}

/// Calls `create`, and marks `path` if that succeeds.
template <class Create>
void mark_if(const std::filesystem::path& path, Create create) {
  Paths& unfinished = unfinished_paths();
  Paths entry{path.string()};
  const Lock lock;
  if (cleans_up) replace_handlers(SIG_DFL, clean_up_and_end);
  if (create()) unfinished.splice(unfinished.begin(), entry);
  if (cleans_up && unfinished.empty()) replace_handlers(clean_up_and_end, SIG_DFL);
}

}  // namespace

void clean_up_on_interrupt() { cleans_up = true; }

void mark_unfinished(const std::filesystem::path& path) {
  mark_if(path, [] { return true; });
}

void unmark_unfinished(const std::filesystem::path& path) {
  Paths& unfinished = unfinished_paths();
  Paths entry;  // Declared first, so that it is freed after the lock is released.
  const Lock lock;
  const auto found = std::find(unfinished.begin(), unfinished.end(), path.native());
  if (found != unfinished.end()) entry.splice(entry.begin(), unfinished, found);
  if (cleans_up && unfinished.empty()) replace_handlers(clean_up_and_end, SIG_DFL);
}

void without_interrupts(const std::function<void()>& action) {
  const Lock lock;
  action();
}

std::FILE* create_unfinished(const std::filesystem::path& path) {
  constexpr mode_t kAllThatTheUmaskAllows = 0666;
  int descriptor = -1;
  int cause = 0;
  mark_if(path, [&] {
    descriptor =
        open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kAllThatTheUmaskAllows);
    cause = errno;
    return descriptor >= 0;
  });
  if (descriptor >= 0) {
    if (std::FILE* file = fdopen(descriptor, "wb")) return file;
    cause = errno;
    close(descriptor);
    unlink(path.c_str());
    unmark_unfinished(path);
  }
  errno = cause;
  return nullptr;
}

}  // namespace surefoot
