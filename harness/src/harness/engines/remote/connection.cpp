#include "harness/engines/remote/connection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <list>
#include <random>

#include "harness/engines/remote/replies.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::remote {
namespace {

using namespace std::chrono_literals;

constexpr int kProtocol = 1;

std::string new_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// Someone who has connected, and may be our child.
struct Caller {
  os::Socket socket;
  std::string said{};
};

}  // namespace

std::string describe_bad_reply(std::string_view op, std::string_view cause) {
  return fmt::format("the game's reply to {} breaks the protocol: {}", op, printable(cause));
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
    fail(Failure::Kind::kBrokeProtocol,
         fmt::format("the game speaks protocol {}, and this surefoot speaks {}",
                     printable(version.dump()), kProtocol));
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
  fail(Failure::Kind::kHung,
       fmt::format("the game didn't connect within {} s; see docs/protocol.md, or raise 'timeout'",
                   program_.timeout / 1s));
}

void Connection::send(const Json& request, std::string_view data) {
  // A reply too many would be taken for the answer to this request.
  read_some(0ms);
  while (const auto message = take_message()) {
    if (!message->json.contains("busy"))
      refuse_reply("it is followed by one that nothing asked for");
  }
  send_bytes(request.at("op").get_ref<const std::string&>(), encode_message(request, data));
}

void Connection::send_bytes(std::string_view op, std::string_view bytes) {
  op_ = op;
  // If this fails, the reply's absence tells why.
  static_cast<void>(socket_->send(bytes, program_.timeout));
}

bool Connection::read_some(os::Milliseconds patience) {
  std::array<char, 1U << 16U> bytes;
  const auto count = socket_->receive(bytes, patience);
  if (count.value_or(0) > 0) reader_.feed({bytes.data(), *count});
  return count.has_value();
}

std::optional<Message> Connection::take_message() {
  constexpr std::size_t kMostWarnings = 100;
  std::optional<Message> message = decode([&] { return reader_.next(); });
  if (!message) return std::nullopt;
  const Notices notices = decode([&] { return read_notices(message->json); });
  for (const std::string& warning : notices.warnings) {
    if (program_.warn && ++warnings_ <= kMostWarnings) program_.warn(warning);
  }
  if (notices.error) fail_as_told(*notices.error, notices.tick);
  check_output();
  return message;
}

Message Connection::receive(int timeouts) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  bool is_quiet = false;
  for (auto heard = start;;) {
    while (auto message = take_message()) {
      if (!message->json.contains("busy")) return std::move(*message);
    }
    const std::size_t unread = reader_.unread();
    // A child of the game may keep the connection open after the game has ended.
    const bool has_ended = is_quiet && process_->wait(0ms);
    const bool is_open = read_some(100ms);
    is_quiet = reader_.unread() == unread;
    if (!is_open || (has_ended && is_quiet))
      fail_as_ended(unread > 0 ? "in the middle of a message" : "during " + op_);
    const auto now = Clock::now();
    if (!is_quiet) heard = now;
    if (now - heard >= program_.timeout) fail_as_silent();
    if (now - start >= timeouts * program_.timeout) {
      fail(Failure::Kind::kHung,
           "the game hangs: it stays busy, and never completes its answer; if it is only slow, "
           "raise 'timeout'");
    }
  }
}

Message Connection::ask(const Json& request, std::string_view data) {
  send(request, data);
  return receive();
}

std::optional<Message> Connection::listen(os::Milliseconds patience) {
  if (auto message = take_message()) return message;
  const std::size_t unread = reader_.unread();
  if (!read_some(patience)) {
    if (unread > 0) fail_as_ended("in the middle of a message");
    const auto end = process_->wait(program_.timeout);
    if (!end || end->code != 0 || !end->signal.empty()) fail_as_ended("during " + op_);
    return Message{{{"done", true}}};
  }
  silence_ = reader_.unread() > unread ? 0ms : silence_ + patience;
  if (silence_ > program_.timeout) fail_as_silent();
  return take_message();
}

bool Connection::close(os::Milliseconds patience) {
  socket_.reset();
  return process_->wait(patience).has_value();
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
    if (has_mark(line, program_.fatal_marks))
      fail(Failure::Kind::kSentError, "a part of the game failed to load", false);
    const std::string& mark = program_.warning_mark;
    if (mark.empty() || !line.starts_with(mark) || !program_.warn) continue;
    std::string place;
    std::getline(output_, place);
    const std::string warning = fmt::format("the game printed: {} {}", trim(line), trim(place));
    if (warned_of_.size() < kMostWarnings && warned_of_.insert(warning).second)
      program_.warn(warning);
  }
}

void Connection::fail_as_silent() const {
  const auto seconds = program_.timeout / 1s;
  if (reader_.unread() > 0) {
    fail(Failure::Kind::kHung,
         fmt::format("the game hangs: it sent {} bytes of a message, and nothing more for {} s; "
                     "check the lengths in its header",
                     reader_.unread(), seconds));
  }
  fail(Failure::Kind::kHung,
       fmt::format("the game hangs: it gave no answer to {} for {} s; if it is only slow, raise "
                   "'timeout'",
                   op_, seconds));
}

void Connection::fail_as_ended(std::string_view when) const {
  const auto end = process_->wait(2s);
  fail(Failure::Kind::kEnded,
       fmt::format("the game {} {}", end ? describe_ending(*end) : "closed the connection", when));
}

void Connection::fail_as_told(const std::string& error, std::optional<std::uint64_t> tick) const {
  // One line outside a run is a refusal, which the client has worded for the user.
  const bool is_refusal =
      !tick && op_ != "run" && !error.empty() && error.find('\n') == std::string::npos;
  fail(Failure::Kind::kSentError,
       is_refusal ? printable(error) : "the game failed:" + quote_lines(error),
       program_.error_marks.empty(), tick);
}

void Connection::refuse_reply(std::string_view cause) const {
  fail(Failure::Kind::kBrokeProtocol, describe_bad_reply(op_, cause), program_.error_marks.empty());
}

void Connection::fail(Failure::Kind kind, const std::string& cause, bool show_last_lines,
                      std::optional<std::uint64_t> tick) const {
  const std::string output = excerpt_of(process_->log(), program_.error_marks, show_last_lines);
  throw GameError({kind, program_.place, op_, cause + output, tick}, tick ? at_tick(*tick) : "");
}

}  // namespace surefoot::remote
