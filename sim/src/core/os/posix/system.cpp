#ifndef _WIN32

#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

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

std::FILE* os::create_new(const std::filesystem::path& path) {
  return std::fopen(path.c_str(), "wbxe");
}

bool os::is_writable(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0 || errno == ENOENT;
}

// EINVAL comes from a file system that can't sync.
bool os::sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

bool os::seek(std::FILE* file, std::uint64_t offset) {
  return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

std::int64_t os::write_time(const std::filesystem::path& path) {
  std::error_code missing;
  const auto time = last_write_time(path, missing).time_since_epoch().count();
  return missing ? 0 : static_cast<std::int64_t>(time);
}

bool os::is_device(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_other(path, ignored);
}

std::error_code os::replace_file(const std::filesystem::path& from,
                                 const std::filesystem::path& to) {
  std::error_code failure;
  rename(from, to, failure);
  return failure;
}

std::filesystem::path os::spelt_as_on_disk(const std::filesystem::path& path) { return path; }

void os::prepare_program() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }

std::vector<std::string> os::arguments(int argc, char** argv) { return {argv, argv + argc}; }

std::string os::variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

os::Shell os::users_shell() { return Shell::kPosix; }

bool os::is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool os::matches_glob(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

}  // namespace surefoot

#endif
