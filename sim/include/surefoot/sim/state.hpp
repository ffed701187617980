// Not for users to include: `content/builtin_game.hpp` brings it.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "surefoot/sim/body.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot {

enum class Animation : std::uint8_t { kIdle, kRun, kJump, kClimb, kSlash, kHit, kDie };

/// The bits of `State::events`.
struct Events {
  enum : std::uint16_t {
    kJump = 1U << 0U,
    kLand = 1U << 1U,
    kFootstep = 1U << 2U,
    kClimb = 1U << 3U,
    kAttack = 1U << 4U,
    kHurt = 1U << 5U,
    kDeath = 1U << 6U,
    kFinish = 1U << 7U,
    kAirJump = 1U << 8U,
    kWallJump = 1U << 9U,
  };
};

/// What an attack launches.
struct Wave {
  /// Its bottom centre.
  Vec2 position{};
  /// 0 for a free slot.
  std::int32_t ticks_left = 0;
  std::int8_t direction = 0;
};

/// All that changes in the built-in game. Timers count the ticks that are left.
struct State {
  Body body{};
  /// The hidden rate of the smooth-damp filter.
  Vec2 damping{};
  std::uint64_t tick = 0;
  /// Those of the last input, to tell presses and releases.
  std::uint32_t buttons = 0;

  std::int32_t coyote_ticks = 0;
  std::int32_t buffer_ticks = 0;
  std::int32_t wall_lock_ticks = 0;
  std::int32_t hurt_ticks = 0;
  std::int32_t attack_ticks = 0;
  std::int32_t footstep_ticks = 0;
  std::int32_t air_jumps_used = 0;
  std::int32_t health = 0;

  /// What happened in the last tick.
  std::uint16_t events = 0;
  /// -1 for left, 1 for right.
  std::int8_t facing = 1;
  Animation animation = Animation::kIdle;
  bool climbing = false;
  /// A jump doesn't catch a ladder on the way up if it started on one.
  bool leaving_ladder = false;
  /// A buffered jump took off after its button was let go, so the next tick counts as the release.
  bool release_due = false;
  bool dead = false;
  bool finished = false;

  std::uint8_t waves_flying = 0;
  std::uint16_t hazards_broken = 0;
  std::array<Wave, 4> waves{};
  /// One bit for each breakable hazard.
  std::array<std::uint64_t, kMaxBreakableHazards / 64> broken{};
};

static_assert(std::is_trivially_copyable_v<State>);

}  // namespace surefoot
