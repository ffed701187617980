#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "harness/engines/remote/remote_engine.hpp"

namespace surefoot::remote {

/// Plays `rollout` a tick at a time in a new process, and gives the tick on which the game fails in
/// that way. `before` leads from tick 0 to its start. Gives nothing if it doesn't fail, or if one
/// timeout passes first, as for a game that is only slow.
[[nodiscard]] std::optional<std::uint64_t> find_failing_tick(const RemoteEngine& engine,
                                                             const Setup& setup,
                                                             std::span<const Input> before,
                                                             const Rollout& rollout,
                                                             Failure::Kind kind);

}  // namespace surefoot::remote
