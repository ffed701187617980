#ifdef _WIN32

#include "surefoot/core/interrupt.hpp"

#include <list>
#include <mutex>

#include "core/os/os.hpp"
#include "core/os/windows/win32.hpp"

namespace surefoot {
namespace {

struct Unfinished {
  std::mutex mutex;
  /// Newest first.
  std::list<std::filesystem::path> paths;
};

/// Never destroyed, because a game's global may save its replay as the program ends.
Unfinished& unfinished() {
  static auto* const all = new Unfinished;
  return *all;
}

/// It runs on a thread of its own, unless a handler that was added later has taken the event.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
  // It is never unlocked, so no other thread starts another file.
  unfinished().mutex.lock();
  std::error_code ignored;
  for (const std::filesystem::path& path : unfinished().paths) remove(path, ignored);
  os::restore_console();
  // Windows would end the process with this code by itself, but Wine with 0.
  return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

}  // namespace

void clean_up_on_interrupt() { SetConsoleCtrlHandler(on_interrupt, TRUE); }

void mark_unfinished(const std::filesystem::path& path) {
  const std::scoped_lock lock(unfinished().mutex);
  unfinished().paths.push_front(path);
}

void unmark_unfinished(const std::filesystem::path& path) {
  const std::scoped_lock lock(unfinished().mutex);
  unfinished().paths.remove(path);
}

void os::without_interrupts(const std::function<void()>& action) {
  const std::scoped_lock lock(unfinished().mutex);
  action();
}

std::FILE* os::create_unfinished(const std::filesystem::path& path) {
  const std::scoped_lock lock(unfinished().mutex);
  std::FILE* file = create_new(path);
  if (file != nullptr) unfinished().paths.push_front(path);
  return file;
}

}  // namespace surefoot

#endif
