#pragma once

#include <fstream>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "harness/engines/remote/failure.hpp"
#include "harness/engines/remote/game_output.hpp"
#include "harness/engines/remote/program.hpp"

namespace surefoot::remote {

/// One process of a program, and the messages to and from it. Every member throws `GameError`, with
/// the cause and the program's own output, if the process reports an error, crashes, quits, hangs
/// or breaks the protocol.
class Connection {
 public:
  /// For how many timeouts a process may say that it is busy with one reply.
  static constexpr int kBusyTimeouts = 10;
  /// The same for a rollout.
  [[nodiscard]] static int timeouts_for(std::size_t ticks) {
    return kBusyTimeouts + static_cast<int>(ticks / 1000);
  }

  /// Starts the process, and says hello. `program` must outlive the connection.
  explicit Connection(const Program& program, bool live = false);

  /// Only once every reply that is due has been received.
  void send(const Json& request, std::string_view data = {});
  /// Any part of the framed requests of `op`.
  void send_bytes(std::string_view op, std::string_view bytes);
  Message receive(int timeouts = kBusyTimeouts);
  Message ask(const Json& request, std::string_view data = {});
  /// For a person's play: waits for up to `patience`, and gives nothing if no message has begun.
  /// A process that quits with no error gives `{"done": true}`.
  std::optional<Message> listen(os::Milliseconds patience);

  /// Closes the connection, and says whether the process then ends within `patience`.
  [[nodiscard]] bool close(os::Milliseconds patience);

  /// From now on, `Program::fatal_marks` and `warning_mark` count.
  void watch_output();

  /// Returns what `read` does. A reply that lacks what it reads becomes a `GameError`.
  template <class Read>
  auto decode(Read read) const {
    try {
      return read();
    } catch (const Json::exception& error) {
      refuse_reply(cause_of(error));
    }
  }
  [[noreturn]] void refuse_reply(std::string_view cause) const;

 private:
  os::Socket accept_child(os::Listener& listener, const std::string& token) const;
  /// False if the connection has closed.
  bool read_some(os::Milliseconds patience);
  /// The next message that has come in full. It passes on warnings, and throws an error.
  std::optional<Message> take_message();
  void check_output();
  [[noreturn]] void fail_as_silent() const;
  [[noreturn]] void fail_as_ended(std::string_view when) const;
  [[noreturn]] void fail_as_told(const std::string& error, std::optional<std::uint64_t> tick) const;
  [[noreturn]] void fail(Failure::Kind kind, const std::string& cause, bool show_last_lines = true,
                         std::optional<std::uint64_t> tick = {}) const;

  const Program& program_;
  /// How long `listen` has heard nothing.
  os::Milliseconds silence_{};
  std::optional<os::Process> process_;
  std::optional<os::Socket> socket_;
  MessageReader reader_;
  /// Of the latest request.
  std::string op_;
  std::size_t warnings_ = 0;
  std::ifstream output_;
  std::set<std::string> warned_of_;
};

[[nodiscard]] std::string describe_bad_reply(std::string_view op, std::string_view cause);

/// "quit with exit code 1", or "crashed (Segmentation fault)".
[[nodiscard]] std::string describe_ending(const os::Process::End& end);

}  // namespace surefoot::remote
