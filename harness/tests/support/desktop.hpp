#pragma once

// Real processes on a private X server. Tests wait for conditions, never for a length of time.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::testing {

/// Throws, naming `what`, if `condition` is still false after two minutes.
template <class Condition>
void wait_until(const std::string& what, Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("never saw " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

/// A child process, which ends with this object or with the test.
class Process {
 public:
  /// `words` are those of env(1): changes to the environment, a program and its arguments.
  explicit Process(std::vector<std::string> words, const std::string& folder = ".") {
    words.insert(words.begin(), {"env", "--chdir", folder});
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const std::string out = logs_.write("out", "");
    const std::string err = logs_.write("err", "");

    id_ = fork();
    if (id_ < 0) throw std::runtime_error("can't start a process");
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(open(out.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(err.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execvp(argv[0], argv.data());
    _exit(127);
  }
  ~Process() {
    if (!running()) return;
    send(SIGTERM);
    waitpid(id_, nullptr, 0);
  }

  void send(int signal) {
    if (running()) kill(id_, signal);
  }

  [[nodiscard]] bool running() {
    int status = 0;
    if (!exit_ && waitpid(id_, &status, WNOHANG) == id_) {
      exit_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !exit_;
  }

  /// The exit code as a shell gives it.
  int wait() {
    wait_until("the process end", [&] { return !running(); });
    return *exit_;
  }

  /// As `wait_until`, but gives up at once if the process ends.
  template <class Condition>
  void wait_for(const std::string& what, Condition condition) {
    wait_until(what, [&] {
      if (!running()) throw std::runtime_error("ended before " + what + ": " + err());
      return condition();
    });
  }

  [[nodiscard]] std::string out() const { return read_file(logs_.path("out")); }
  [[nodiscard]] std::string err() const { return read_file(logs_.path("err")); }

 private:
  Scratch logs_;
  pid_t id_ = 0;
  std::optional<int> exit_;
};

/// An Xvfb server on a free display, without a window manager.
class Desktop {
 public:
  explicit Desktop(const std::string& size = "1280x720")
      : server_({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-fbdir", screen_.path(),
                 "-nolisten", "tcp", "-noreset"}) {
    server_.wait_for("Xvfb's display number", [&] { return server_.out().ends_with('\n'); });
  }

  /// `words`, for a `Process` that is to run on this desktop, which has no audio device.
  [[nodiscard]] std::vector<std::string> on_display(std::vector<std::string> words) const {
    words.insert(words.begin(), {"DISPLAY=:" + std::string(trim(server_.out())),
                                 "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=none"});
    return words;
  }

  /// Throws if xdotool fails.
  void xdotool(std::vector<std::string> words) const {
    words.insert(words.begin(), "xdotool");
    Process tool(on_display(words));
    if (tool.wait() != 0) throw std::runtime_error("xdotool " + words[1] + ": " + tool.err());
  }

  /// Sends the keyboard to the window that has `title` in its own.
  void focus(const std::string& title) const {
    xdotool({"search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync"});
  }

  /// What the screen shows, in the format of xwd(1). It ends with the pixels, of four bytes each.
  [[nodiscard]] std::string screenshot() const { return read_file(screen_.path("Xvfb_screen0")); }

 private:
  Scratch screen_;
  Process server_;
};

}  // namespace surefoot::testing
