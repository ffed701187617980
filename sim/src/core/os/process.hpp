#pragma once

// Running another program, and talking to it. Whatever fails throws `Error`.

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace surefoot::os {

using Milliseconds = std::chrono::milliseconds;

/// An open file or socket, closed with this object.
class Handle {
 public:
  using Close = void (*)(int);

  explicit Handle(int descriptor = -1, Close close = close_file)
      : descriptor_(descriptor), close_(close) {}
  Handle(Handle&& other) noexcept : Handle(std::exchange(other.descriptor_, -1), other.close_) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(close_, other.close_);
    return *this;
  }
  ~Handle() {
    if (descriptor_ >= 0) close_(descriptor_);
  }

  [[nodiscard]] int get() const { return descriptor_; }

 private:
  static void close_file(int descriptor);

  int descriptor_;
  Close close_;
};

struct Launch {
  /// A program without a folder is looked for on the `PATH`.
  std::vector<std::string> command{};
  /// The working folder, or empty for ours.
  std::filesystem::path folder{};
  /// Added to ours.
  std::vector<std::pair<std::string, std::string>> environment{};
  /// Variables that are set to the process's own temporary folder.
  std::vector<std::string> scratch_variables{};
};

/// A child process. It, its own children and its temporary folder go with this object, or with our
/// process, however that ends. On Windows the folder stays if our process is interrupted or killed.
class Process {
 public:
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The file that gets its standard output and error.
  [[nodiscard]] std::filesystem::path log() const { return scratch_ / "log"; }

  struct End {
    /// The exit code, or the signal's name.
    int code = 0;
    std::string signal{};
  };
  /// Nothing if it still runs after `patience`.
  [[nodiscard]] std::optional<End> wait(Milliseconds patience) const;

 private:
  [[nodiscard]] Launch with_scratch_variables(Launch launch) const;
  void end() noexcept;

  std::filesystem::path scratch_;
  /// On Windows, its handle.
  int id_ = 0;
  /// The child is ended when this closes: the input of a watchdog process, or on Windows a job.
  Handle guard_;
#ifndef _WIN32
  int watchdog_ = 0;
#endif
};

/// The file that a shell would run for `name`.
[[nodiscard]] std::optional<std::filesystem::path> find_program(const std::string& name);

class Socket {
 public:
  explicit Socket(Handle handle) : handle_(std::move(handle)) {}

  /// False if the other end has closed, or takes nothing for `patience`.
  [[nodiscard]] bool send(std::string_view bytes, Milliseconds patience);
  /// How many bytes came: 0 if none did within `patience`, and nothing if the other end has closed.
  [[nodiscard]] std::optional<std::size_t> receive(std::span<char> bytes, Milliseconds patience);

 private:
  Handle handle_;
};

/// Listens on a free TCP port that only this machine can reach.
class Listener {
 public:
  Listener();

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] std::optional<Socket> accept(Milliseconds patience);

 private:
  Handle handle_;
  int port_ = 0;
};

/// Waits until no other process holds the file, and holds it for as long as the result lives.
[[nodiscard]] Handle lock_file(const std::filesystem::path& path);

/// While it lives, Ctrl+C and a request to terminate set a flag instead of ending the process.
class InterruptCatcher {
 public:
  InterruptCatcher();
  InterruptCatcher(const InterruptCatcher&) = delete;
  InterruptCatcher& operator=(const InterruptCatcher&) = delete;
  ~InterruptCatcher();

  [[nodiscard]] bool caught() const;

 private:
  void (*on_interrupt_)(int);
  void (*on_terminate_)(int);
};

}  // namespace surefoot::os
