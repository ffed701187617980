#ifndef _WIN32

#include "core/os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <thread>

#include "core/os/os.hpp"
#include "surefoot/core/error.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace surefoot::os {
namespace {

namespace fs = std::filesystem;

/// No handler of ours runs after `kill -9`, but a pipe closes all the same.
constexpr const char* kWatchdog = R"(read -r _; kill -KILL "-$0"; rm -rf "$1")";

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_of(const Launch& launch) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const auto& [name, value] : launch.environment) {
    const std::string prefix = name + '=';
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
    entries.push_back(prefix + value);
  }
  return entries;
}

/// The child leads a process group of its own. So the terminal's Ctrl+C doesn't reach it, and one
/// signal ends all that it starts.
int spawn(Launch launch, const Handle& input, const fs::path& output) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(),
                                   O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&files, launch.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // It inherits no other descriptor, not even one that another thread is just opening.
#ifdef __APPLE__
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_CLOEXEC_DEFAULT);
#else
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
#endif

  std::vector<std::string> environment = environment_of(launch);
  pid_t id = 0;
  const int error =
      posix_spawnp(&id, launch.command.front().c_str(), &files, &attributes,
                   pointers_to(launch.command).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw Error("'" + launch.command.front() + "' can't be started: " + std::strerror(error));
  }
  return id;
}

void reap(int id) {
  while (id != 0 && waitpid(id, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

void Handle::close_file(int descriptor) { close(descriptor); }

Process::Process(const Launch& launch) {
  std::string scratch = (fs::temp_directory_path() / "surefoot-XXXXXX").string();
  if (mkdtemp(scratch.data()) == nullptr) {
    throw Error(scratch, std::string("can't be created: ") + std::strerror(errno));
  }
  scratch_ = fs::absolute(scratch);
  try {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
      throw Error(std::string("no pipe can be made: ") + std::strerror(errno));
    }
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const Handle read_end(ends[0]);
    guard_ = Handle(ends[1]);
    id_ = spawn(with_scratch_variables(launch), Handle(open("/dev/null", O_RDONLY | O_CLOEXEC)),
                log());
    watchdog_ = spawn({.command = {"/bin/sh", "-c", kWatchdog, std::to_string(id_), scratch_}},
                      read_end, "/dev/null");
  } catch (...) {
    end();
    throw;
  }
}

void Process::end() noexcept {
  if (watchdog_ != 0) kill(watchdog_, SIGKILL);
  if (id_ != 0) kill(-id_, SIGKILL);
  reap(watchdog_);
  reap(id_);
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

std::optional<Process::End> Process::wait(Milliseconds patience) const {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (;; std::this_thread::sleep_for(Milliseconds(2))) {
    // It isn't reaped yet, so that no other process can get its id before its group is ended.
    siginfo_t info{};
    waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid != 0 && info.si_code == CLD_EXITED) return End{.code = info.si_status};
    if (info.si_pid != 0) return End{.signal = strsignal(info.si_status)};
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
  }
}

std::optional<fs::path> find_program(const std::string& name) {
  const auto runs = [](const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) {
    return runs(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  std::istringstream folders(variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (const fs::path file = fs::path(folder) / name; runs(file)) return fs::absolute(file);
  }
  return std::nullopt;
}

Handle lock_file(const fs::path& path) {
  Handle file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.get() < 0 || flock(file.get(), LOCK_EX) != 0) {
    throw Error(path, std::string("can't be locked: ") + std::strerror(errno));
  }
  return file;
}

}  // namespace surefoot::os

#endif
