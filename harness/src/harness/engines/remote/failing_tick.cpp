#include "harness/engines/remote/failing_tick.hpp"

#include <algorithm>
#include <chrono>

#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/remote_session.hpp"
#include "harness/engines/remote/replies.hpp"

namespace surefoot::remote {

std::optional<std::uint64_t> find_failing_tick(const RemoteEngine& engine, const Setup& setup,
                                               std::span<const Input> before,
                                               const Rollout& rollout, Failure::Kind kind) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t kTicksAtOnce = 256;
  std::optional<std::uint64_t> tick;
  try {
    Connection connection(engine.program());
    const std::vector<Field> fields = start_new_game(engine, connection, setup, false);
    const auto deadline = Clock::now() + engine.program().timeout;
    const auto play = [&](const Rollout& part, int timeouts) {
      connection.send(encode_run({&part, 1}, engine.info().axes.size()));
      const Message reply = connection.receive(timeouts);
      connection.decode([&] { return read_rollout(reply, part, fields); });
    };
    for (std::size_t i = 0; i < before.size() && Clock::now() < deadline; i += kTicksAtOnce) {
      play({.inputs = before.subspan(i, std::min(kTicksAtOnce, before.size() - i))},
           Connection::kBusyTimeouts);
    }
    for (std::size_t i = 0; i < rollout.inputs.size() && Clock::now() < deadline; ++i) {
      tick = before.size() + i + 1;
      play({.inputs = rollout.inputs.subspan(i, 1), .columns = rollout.columns}, 1);
    }
  } catch (const GameError& error) {
    if (error.failure().kind == kind) return tick;
  }
  return std::nullopt;
}

}  // namespace surefoot::remote
