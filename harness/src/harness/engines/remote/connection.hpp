#pragma once

#include <fstream>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "harness/engines/remote/program.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::remote {

struct Message {
  Json json{};
  std::string data{};
};

/// One process of a program, and the messages to and from it. Every member throws `Error`, with
/// the cause and the program's own output, if the process reports an error, crashes, quits, hangs
/// or breaks the protocol.
class Connection {
 public:
  /// Starts the process, and says hello. `program` must outlive the connection.
  explicit Connection(const Program& program, bool live = false);

  void send(const Json& request, std::string_view data = {});
  Message receive();
  Message ask(const Json& request, std::string_view data = {});
  /// For a person's play: waits for up to `patience`, and gives nothing if no message has begun.
  /// A process that quits with no error gives `{"done": true}`.
  std::optional<Message> listen(os::Milliseconds patience);

  /// From now on, `Program::fatal_marks` and `warning_mark` count.
  void watch_output();

  /// Returns what `read` does. A reply that lacks what it reads becomes an `Error`.
  template <class Read>
  auto decode(std::string_view request, Read read) const {
    try {
      return read();
    } catch (const Json::exception& error) {
      refuse_reply(request, error.what());
    }
  }
  [[noreturn]] void refuse_reply(std::string_view request, std::string_view cause) const;

 private:
  os::Socket accept_child(os::Listener& listener, const std::string& token) const;
  /// Waits until `size` bytes are unread. False if the connection closes first.
  bool fill(std::size_t size);
  bool read_some(os::Milliseconds patience);
  Message read_message();
  void check_output();
  [[noreturn]] void fail_as_hung() const;
  [[noreturn]] void fail_as_ended(std::string_view when) const;
  [[noreturn]] void fail(const std::string& cause, bool show_last_lines = true) const;

  const Program& program_;
  /// How long `listen` has heard nothing.
  os::Milliseconds silence_{};
  std::optional<os::Process> process_;
  std::optional<os::Socket> socket_;
  /// Bytes received, of which those from `next_` on are unread.
  std::string inbox_;
  std::size_t next_ = 0;
  std::ifstream output_;
  std::set<std::string> warned_of_;
};

/// The lines of a log that hold one of `marks`, or else its last lines, indented under a heading.
/// Empty if there are none.
[[nodiscard]] std::string excerpt_of(const std::filesystem::path& log,
                                     const std::vector<std::string>& marks,
                                     bool show_last_lines = true);

/// "quit with exit code 1", or "crashed (Segmentation fault)".
[[nodiscard]] std::string describe_ending(const os::Process::End& end);

}  // namespace surefoot::remote
