#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "harness/run/cursor.hpp"
#include "viewer/paint/pose.hpp"

namespace surefoot::viewer {

/// The feet on each tick, from take-off to landing.
struct JumpArcs {
  /// With jump held, and with it tapped for one tick.
  std::vector<Vec2> full{};
  std::vector<Vec2> tap{};
};

/// Finds where a jump would go by playing it: on a second instance if the game allows one, and
/// otherwise between a snapshot of the live one and its restoring. A game with neither, or without
/// the roles, has no arcs.
class JumpForecast {
 public:
  /// Both must outlive the forecast.
  JumpForecast(const GameType& game, const Setup& setup) : game_(game), setup_(setup) {}

  /// `inputs` are all that `live` has played, and `pose` is from the last tick on the floor: so a
  /// jump in flight is seen against its arcs. Neither goes back between calls. The jump is steered
  /// as on that tick, or else the way the character faces.
  const JumpArcs& update(const std::shared_ptr<Session>& live, std::span<const Input> inputs,
                         const Pose& pose);

 private:
  [[nodiscard]] std::vector<Vec2> play_jump(Cursor& cursor, Input last, int facing, bool tap) const;

  const GameType& game_;
  const Setup& setup_;
  std::shared_ptr<Session> second_game_;
  std::size_t second_game_ticks_ = 0;
  /// Where the arcs were last played from without snapshots, and facing which way.
  std::optional<std::pair<Vec2, int>> last_start_;
  JumpArcs arcs_;
};

}  // namespace surefoot::viewer
