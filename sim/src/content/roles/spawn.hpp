#pragma once

// Which of a map's members is the spawn, and whether a run can start there.

#include "content/roles/assignment.hpp"

namespace surefoot {

/// For a member whose decision is a guessed spawn: makes that doubtful if it may spawn something
/// else than the player. Returns its rank among spawns, or 0 if it surely does.
[[nodiscard]] int weigh_spawn(Member& member, const RoleLayer& layer, bool by_own_name);

/// Whether a body of the default size fits among `solids` with its feet at or close to `feet`.
[[nodiscard]] bool has_room(const std::vector<Solid>& solids, Vec2 feet);

/// Whether `feet` are so deep in `solids` that a body of any size would start far from them.
[[nodiscard]] bool is_buried(const std::vector<Solid>& solids, Vec2 feet);

}  // namespace surefoot
