#include "harness/engines/remote/connection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <list>
#include <random>

#include "harness/engines/remote/encoding.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::remote {
namespace {

using namespace std::chrono_literals;

constexpr int kProtocol = 1;
constexpr std::size_t kHeaderBytes = 2 * sizeof(std::uint32_t);

std::string new_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

bool has_mark(const std::string& line, const std::vector<std::string>& marks) {
  return std::ranges::any_of(
      marks, [&](const std::string& mark) { return line.find(mark) != std::string::npos; });
}

/// Someone who has connected, and may be our child.
struct Caller {
  os::Socket socket;
  std::string said{};
};

}  // namespace

std::string excerpt_of(const std::filesystem::path& log, const std::vector<std::string>& marks,
                       bool show_last_lines) {
  constexpr std::size_t kMostLines = 12;
  constexpr std::size_t kMostColumns = 300;
  std::deque<std::string> errors;
  std::deque<std::string> last;
  std::ifstream file(log);
  bool follows_error = false;
  for (std::string line; std::getline(file, line);) {
    line = trim(line).substr(0, kMostColumns);
    if (line.empty()) continue;
    const bool is_new_error = has_mark(line, marks) && std::ranges::count(errors, line) == 0;
    if ((is_new_error || follows_error) && errors.size() < kMostLines) errors.push_back(line);
    follows_error = is_new_error;
    last.push_back(line);
    if (last.size() > kMostLines) last.pop_front();
  }
  std::string text;
  for (const std::string& line : errors) text += "\n  | " + line;
  for (const std::string& line : last) {
    if (show_last_lines && std::ranges::count(errors, line) == 0) text += "\n  | " + line;
  }
  return text.empty() ? "" : "\n  It printed:" + text;
}

std::string describe_ending(const os::Process::End& end) {
  return end.signal.empty() ? fmt::format("quit with exit code {}", end.code)
                            : fmt::format("crashed ({})", end.signal);
}

Connection::Connection(const Program& program, bool live) : program_(program) {
  os::Listener listener;
  const std::string token = new_token();
  os::Launch launch = live ? program.live_launch : program.launch;
  launch.environment.emplace_back("SUREFOOT_PORT", std::to_string(listener.port()));
  launch.environment.emplace_back("SUREFOOT_TOKEN", token);
  launch.scratch_variables.emplace_back("SUREFOOT_SCRATCH");
  try {
    process_.emplace(launch);
  } catch (const Error& error) {
    throw Error(program.place, error.what());
  }
  socket_ = accept_child(listener, token);
  const Message hello = ask(
      {{"op", "hello"}, {"protocol", kProtocol}, {"settings", program.settings}, {"live", live}});
  const Json version = hello.json.value("protocol", Json());
  if (version != kProtocol) {
    fail(fmt::format("the game speaks protocol {}, and this surefoot speaks {}", version.dump(),
                     kProtocol));
  }
}

// All callers are heard at once, so that a silent one can't keep our child waiting.
os::Socket Connection::accept_child(os::Listener& listener, const std::string& token) const {
  constexpr std::size_t kMostCallers = 64;
  std::list<Caller> callers;
  const auto deadline = std::chrono::steady_clock::now() + program_.timeout;
  while (std::chrono::steady_clock::now() < deadline) {
    if (auto socket = listener.accept(callers.empty() ? 20ms : 1ms)) {
      callers.push_back({std::move(*socket)});
    }
    if (callers.size() > kMostCallers) callers.pop_front();
    for (auto caller = callers.begin(); caller != callers.end();) {
      std::string bytes(token.size() - caller->said.size(), '\0');
      const auto count = caller->socket.receive(bytes, 0ms);
      caller->said.append(bytes, 0, count.value_or(0));
      if (caller->said == token) return std::move(caller->socket);
      const bool is_stranger = !count || caller->said.size() == token.size();
      caller = is_stranger ? callers.erase(caller) : std::next(caller);
    }
    if (process_->wait(0ms)) fail_as_ended("before it connected");
  }
  fail(fmt::format("the game didn't connect within {} s; see docs/protocol.md, or raise 'timeout'",
                   program_.timeout / 1s));
}

void Connection::send(const Json& request, std::string_view data) {
  const std::string json = request.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::array sizes{static_cast<std::uint32_t>(json.size()),
                         static_cast<std::uint32_t>(data.size())};
  std::string bytes(reinterpret_cast<const char*>(sizes.data()), kHeaderBytes);
  // If this fails, the reply's absence tells why.
  static_cast<void>(socket_->send(bytes.append(json).append(data), program_.timeout));
}

bool Connection::read_some(os::Milliseconds patience) {
  inbox_.erase(0, std::exchange(next_, 0));
  std::array<char, 1U << 16U> bytes;
  const auto count = socket_->receive(bytes, patience);
  inbox_.append(bytes.data(), count.value_or(0));
  return count.has_value();
}

bool Connection::fill(std::size_t size) {
  for (std::size_t unread = 0; (unread = inbox_.size() - next_) < size;) {
    if (!read_some(program_.timeout)) return false;
    if (inbox_.size() > unread) continue;
    // A child of the game may keep the connection open after the game has ended.
    if (process_->wait(0ms)) return false;
    fail_as_hung();
  }
  return true;
}

Message Connection::read_message() {
  if (!fill(kHeaderBytes)) fail_as_ended("in the middle of a run");
  const auto sizes = values_of<std::uint32_t>({inbox_.data() + next_, kHeaderBytes});
  if (sizes[0] > kMaxFileBytes || sizes[1] > kMaxFileBytes) {
    fail("the game sent something that isn't a message; see docs/protocol.md");
  }
  if (!fill(kHeaderBytes + sizes[0] + sizes[1])) fail_as_ended("in the middle of a message");
  const std::string_view body = std::string_view{inbox_}.substr(next_ + kHeaderBytes);
  next_ += kHeaderBytes + sizes[0] + sizes[1];
  Message message{Json::parse(body.substr(0, sizes[0]), nullptr, false),
                  std::string(body.substr(sizes[0], sizes[1]))};
  if (!message.json.is_object()) {
    fail("the game sent a message that isn't a JSON object; see docs/protocol.md");
  }
  decode("a request", [&] {
    for (const Json& warning : message.json.value("warnings", Json::array())) {
      if (program_.warn) program_.warn(warning.get<std::string>());
    }
    if (message.json.contains("error")) {
      fail(message.json["error"].get<std::string>(), program_.error_marks.empty());
    }
  });
  check_output();
  return message;
}

Message Connection::receive() {
  Message message = read_message();
  while (message.json.contains("busy")) message = read_message();
  return message;
}

Message Connection::ask(const Json& request, std::string_view data) {
  send(request, data);
  return receive();
}

std::optional<Message> Connection::listen(os::Milliseconds patience) {
  if (next_ == inbox_.size() && !read_some(patience)) {
    const auto end = process_->wait(program_.timeout);
    if (end && end->code == 0 && end->signal.empty()) return Message{{{"done", true}}};
  } else if (next_ == inbox_.size()) {
    if ((silence_ += patience) > program_.timeout) fail_as_hung();
    return std::nullopt;
  }
  silence_ = {};
  return read_message();
}

void Connection::watch_output() {
  if (program_.fatal_marks.empty() || output_.is_open()) return;
  output_.open(process_->log(), std::ios::ate);
}

void Connection::check_output() {
  if (!output_.is_open()) return;
  constexpr std::size_t kMostWarnings = 5;
  output_.clear();
  for (std::string line; std::getline(output_, line);) {
    if (has_mark(line, program_.fatal_marks)) fail("a part of the game failed to load", false);
    const std::string& mark = program_.warning_mark;
    if (mark.empty() || !line.starts_with(mark) || !program_.warn) continue;
    std::string place;
    std::getline(output_, place);
    const std::string warning = fmt::format("the game printed: {} {}", trim(line), trim(place));
    if (warned_of_.size() < kMostWarnings && warned_of_.insert(warning).second)
      program_.warn(warning);
  }
}

void Connection::fail_as_hung() const {
  fail(
      fmt::format("the game hangs: it gave no answer for {} s; if it is only slow, raise "
                  "'timeout'",
                  program_.timeout / 1s));
}

void Connection::fail_as_ended(std::string_view when) const {
  const auto end = process_->wait(2s);
  fail(fmt::format("the game {} {}", end ? describe_ending(*end) : "closed the connection", when));
}

void Connection::refuse_reply(std::string_view request, std::string_view cause) const {
  fail(fmt::format("the game's reply to {} breaks the protocol: {}", request, cause), false);
}

void Connection::fail(const std::string& cause, bool show_last_lines) const {
  // A message about a setting starts with its own place.
  throw Error(cause.starts_with(program_.place) ? "" : program_.place,
              cause + excerpt_of(process_->log(), program_.error_marks, show_last_lines));
}

}  // namespace surefoot::remote
