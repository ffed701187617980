// The checks of framing, and of what a later surefoot may send.

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <thread>

#include "harness/engines/remote/encoding.hpp"
#include "harness/suite/conformance/check.hpp"

namespace surefoot::conformance {
namespace {

using namespace std::chrono_literals;

void check_split(Subject& subject) {
  const Rollout rollout = subject.part(0, Subject::kTicks);
  Client client(subject, subject.setup);
  const std::string bytes = remote::encode_message(client.request({&rollout, 1}));
  std::size_t sent = 0;
  // Twice within the header, once just after it, and before the last byte.
  for (const std::size_t end :
       std::array<std::size_t, 5>{1, 6, 8, bytes.size() - 1, bytes.size()}) {
    std::this_thread::sleep_for(20ms);
    client.connection().send_bytes("run", std::string_view{bytes}.substr(sent, end - sent));
    sent = end;
  }
  subject.expect_same(subject.cells, client.receive(rollout), 0, "in the reply");
}

void check_joined(Subject& subject) {
  constexpr std::size_t kHalf = Subject::kTicks / 2;
  const Rollout first = subject.part(0, kHalf);
  const Rollout second = subject.part(kHalf, Subject::kTicks);
  Client client(subject, subject.setup);
  client.connection().send_bytes("run", remote::encode_message(client.request({&first, 1})) +
                                            remote::encode_message(client.request({&second, 1})));
  subject.expect_same(subject.rows(0, kHalf), client.receive(first), 0, "in reply 1");
  subject.expect_same(subject.rows(kHalf, Subject::kTicks), client.receive(second), kHalf,
                      "in reply 2");
}

void check_large(Subject& subject) {
  constexpr std::size_t kBytes = 1 << 20;
  constexpr std::size_t kRepeats = 10;
  std::vector<Input> inputs;
  for (std::size_t i = 0; i < kRepeats; ++i) {
    inputs.insert(inputs.end(), subject.inputs.begin(), subject.inputs.end());
  }
  const Rollout rollout{.inputs = inputs, .columns = subject.columns};
  Client client(subject, subject.setup);
  remote::Json request = client.request({&rollout, 1});
  request["padding"] = std::string(kBytes, 'x');
  client.connection().send(request, std::string(kBytes, '\xFF'));
  const Cells cells = client.receive(rollout);
  subject.expect_same(subject.cells, std::span(cells).first(subject.cells.size()), 0,
                      "in the reply");
  client.play(subject.part(0, 0));
}

void check_unknown_keys(Subject& subject) {
  const remote::Json unknown = remote::Json::parse(
      R"({"text": "\u00e9\ud83d\ude00\"\\\n\u0001]}", "list": [-1.5e-7, true, null, [], {}]})");
  Client client(subject);
  remote::Json start = remote::encode_start(subject.setup, false);
  start["unknown"] = unknown;
  client.connection().ask(start, subject.setup.level);
  const Rollout rollout = subject.part(0, Subject::kTicks);
  remote::Json run = client.request({&rollout, 1});
  run["unknown"] = run["rollouts"][0]["unknown"] = unknown;
  client.connection().send(run);
  subject.expect_same(subject.cells, client.receive(rollout), 0, "with unknown keys");
}

void check_unknown_op(Subject& subject) {
  Client client(subject, subject.setup);
  try {
    const remote::Message reply = client.connection().ask({{"op", "no-such-op"}});
    throw Mismatch("the reply " + remote::printable(reply.json.dump()));
  } catch (const remote::GameError& error) {
    if (error.failure().kind != remote::Failure::Kind::kSentError) throw;
  }
}

void check_closing(Subject& subject) {
  const os::Milliseconds patience = subject.engine.program().timeout;
  if (Client(subject, subject.setup).connection().close(patience)) return;
  throw Mismatch(fmt::format("it still runs after {} s", patience / 1s));
}

}  // namespace

std::vector<Check> message_checks() {
  return {
      {"split", "messages", "a request that comes in pieces is read whole", check_split},
      {"joined", "messages", "two requests that come together are both answered", check_joined},
      {"large", "messages", "a request of 2 MiB is read whole, and a long reply is sent whole",
       check_large},
      {"unknown-keys", "messages", "unknown keys are ignored, whatever JSON they hold",
       check_unknown_keys},
      {"unknown-op", "failures", R"({"error": "..."} for an unknown op)", check_unknown_op},
      {"closing", "connecting", "the program ends when the connection closes", check_closing},
  };
}

}  // namespace surefoot::conformance
