// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// What differs between the things that two runs depend on.

#include <optional>
#include <string>
#include <vector>

#include "surefoot/core/game.hpp"

namespace surefoot {

/// Values as a user types them.
struct ValueChange {
  std::string key{};
  std::string before{};
  std::string after{};
};

/// `jump.speed 420 -> 395`.
[[nodiscard]] std::string format_change(const ValueChange& change);

struct SetupChanges {
  /// Parameters by key, and then the seed.
  std::vector<ValueChange> tuning{};
  bool level = false;
  /// The game's behaviour revision.
  std::optional<ValueChange> revision{};
};

/// Parameters compare by bits. One that a setup lacks counts as its `ParamInfo::absent` value.
[[nodiscard]] SetupChanges setup_changes(const GameInfo& game, const Setup& before,
                                         const Setup& after);

}  // namespace surefoot
