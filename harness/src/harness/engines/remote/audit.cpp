#include "harness/engines/remote/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/remote_session.hpp"

namespace surefoot::remote {

Audit ask_for_audit(Connection& connection) {
  const Message reply = connection.ask({{"op", "audit"}});
  return connection.decode([&] { return read_audit(reply); });
}

Audit audit_run(const RemoteEngine& engine, const Setup& setup, std::span<const Input> inputs) {
  Connection connection(engine.program());
  static_cast<void>(start_new_game(engine, connection, setup, true));
  connection.send(encode_run(std::array{Rollout{.inputs = inputs}}, engine.info().axes.size()));
  connection.receive(Connection::timeouts_for(inputs.size()));
  return ask_for_audit(connection);
}

std::vector<std::string> compare_audits(const Audit& a, const Audit& b) {
  constexpr std::size_t kMostNames = 3;
  auto first = a.changes;
  auto second = b.changes;
  for (const auto& part : second) first.try_emplace(part.first);
  std::map<std::uint32_t, std::vector<std::string>> parts_by_tick;
  for (const auto& [name, ours] : first) {
    const auto& theirs = second[name];
    const auto [here, there] = std::ranges::mismatch(ours, theirs);
    const std::uint32_t tick = std::min(here == ours.end() ? UINT32_MAX : here->first,
                                        there == theirs.end() ? UINT32_MAX : there->first);
    if (tick != UINT32_MAX) parts_by_tick[tick].push_back(name);
  }

  std::vector<std::string> sentences;
  if (!parts_by_tick.empty()) {
    auto& [tick, names] = *parts_by_tick.begin();
    names.resize(std::min(names.size(), kMostNames));
    sentences.push_back(
        fmt::format("the first to differ is {}, at tick {}", fmt::join(names, " and "), tick));
  }
  sentences.insert(sentences.end(), a.advice.begin(), a.advice.end());
  return sentences;
}

}  // namespace surefoot::remote
