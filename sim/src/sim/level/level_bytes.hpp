#pragma once

// A stored level in its three parts: the spawn, the scenery and the goals. Whatever reads one
// throws `Error` if it isn't valid.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/sim/level.hpp"

namespace surefoot {

/// Takes the start of a level, as far as its scenery, from `bytes`.
[[nodiscard]] std::optional<Vec2> take_spawn(std::string_view& bytes);

/// All of a level but its spawn and goals, still as bytes.
class StoredScenery {
 public:
  /// Of what follows the spawn. It finds where each list ends, and decodes none.
  explicit StoredScenery(std::string_view rest);

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] std::size_t solid_count() const;

  /// Each lasts until the next, so that a large level's needn't all be in memory.
  void for_each_solid(const std::function<void(const Solid&)>& visit) const;
  [[nodiscard]] std::vector<Rect> ladders() const;
  [[nodiscard]] std::vector<Hazard> hazards() const;
  [[nodiscard]] Level decode() const;

 private:
  std::string_view bytes_;
  std::size_t ladders_at_ = 0;
  std::size_t hazards_at_ = 0;
};

/// Of what follows the scenery.
[[nodiscard]] std::vector<Rect> decode_goals(std::string_view rest);

/// `level` is from `encode_level`.
void replace_spawn(std::string& level, Vec2 spawn);
/// `level` must have a goal.
void replace_last_goal(std::string& level, const Rect& goal);

}  // namespace surefoot
