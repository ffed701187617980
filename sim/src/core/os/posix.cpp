#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "core/os/os.hpp"

namespace surefoot {

std::FILE* os::open_for_reading(const std::filesystem::path& path) {
  // A blocking open would wait for ever on a pipe that has no writer.
  constexpr int kMillisecondsForAWriter = 500;
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  pollfd readable{descriptor, POLLIN, 0};
  poll(&readable, 1, kMillisecondsForAWriter);
  fcntl(descriptor, F_SETFL, 0);
  std::FILE* file = fdopen(descriptor, "rb");
  if (file == nullptr) close(descriptor);
  return file;
}

std::FILE* os::open_in_place(const std::filesystem::path& path) {
  struct stat named {};
  if (stat(path.c_str(), &named) != 0) return nullptr;
  // Opening stdout or stderr anew would give it a second position, and if it leads to a file, later
  // output would land on top of ours.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat open {};
    if (fstat(stream, &open) != 0 || !S_ISREG(open.st_mode)) continue;
    if (open.st_dev == named.st_dev && open.st_ino == named.st_ino)
      return fdopen(dup(stream), "wb");
  }
  return std::fopen(path.c_str(), "ab");
}

bool os::is_writable(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0 || errno == ENOENT;
}

// EINVAL comes from a file system that can't sync.
bool os::sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

void os::survive_file_size_limit() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }

bool os::is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool os::matches_glob(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

}  // namespace surefoot
