#pragma once

// Reading what a client sends. Every function throws `Json::exception` for what breaks the
// protocol.

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/engines/engine.hpp"
#include "harness/engines/remote/message.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot::remote {

/// The whole values in a message's data.
template <class Value>
[[nodiscard]] std::vector<Value> values_of(std::string_view data) {
  std::vector<Value> values(data.size() / sizeof(Value));
  if (!values.empty()) std::memcpy(values.data(), data.data(), values.size() * sizeof(Value));
  return values;
}

/// What any message may hold.
struct Notices {
  std::vector<std::string> warnings{};
  std::optional<std::string> error{};
  /// Of the error.
  std::optional<std::uint64_t> tick{};
};

[[nodiscard]] Notices read_notices(const Json& json);

struct Description {
  GameInfo info{};
  std::set<std::string, std::less<>> features{};
  std::set<std::string_view> derived_keys{};
  /// 0 for a game without snapshots.
  std::size_t snapshot_bytes = 0;
};

/// `keep` copies a text to where it outlives the result.
[[nodiscard]] Description read_description(
    const Json& json, const std::function<std::string_view(std::string)>& keep);

/// The `params` of a reply to `level`. `place` serves those that have none.
[[nodiscard]] Layer read_level_settings(const Json& json, const std::string& place);

[[nodiscard]] std::vector<Field> read_fields(const Json& json);

/// The cells of from `fewest` to `most` rows.
[[nodiscard]] std::vector<double> read_rows(std::string_view data, std::span<const Field> fields,
                                            std::size_t fewest, std::size_t most);

/// The cells of the reply to `rollout`: none if it has no columns.
[[nodiscard]] std::vector<double> read_rollout(const Message& reply, const Rollout& rollout,
                                               std::span<const Field> fields);

/// What a timed rollout took.
[[nodiscard]] double read_seconds(const Json& json);

/// A message of a person's play.
[[nodiscard]] LivePlay::Ticks read_ticks(const Message& message, std::span<const Field> fields,
                                         const GameInfo& game);

/// Adds to `drawing`.
void read_figures(const Json& json, Drawing& drawing);

/// As the protocol calls it.
[[nodiscard]] std::string_view look_name(Look look);

struct Audit {
  /// For each part of the game, the hash of its state from each tick on which that changed.
  std::map<std::string, std::map<std::uint32_t, std::uint32_t>> changes{};
  /// The game's own list of likely causes, with remedies.
  std::vector<std::string> advice{};
};

[[nodiscard]] Audit read_audit(const Message& reply);

}  // namespace surefoot::remote
