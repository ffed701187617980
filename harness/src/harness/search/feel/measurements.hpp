#pragma once

// The runs that `measure_feel` plays. Each gives nothing for what never ends,
// or needs a level that the game can't build.

#include <optional>
#include <vector>

#include "harness/search/feel/test_bed.hpp"
#include "surefoot/harness/feel.hpp"

namespace surefoot::feel {

/// Holding right from rest.
struct RunUp {
  /// Until nothing is left to gain.
  int ticks = 0;
  double distance = 0;
  double top_speed = 0;
};

/// Fills in the metrics and curves of starting, stopping and turning.
std::optional<RunUp> measure_running(TestBed& bed, Feel& feel);

/// A jump on flat ground. If the press does nothing, it has no height and lands after 0 ticks.
struct Jump {
  /// From where it was pressed, y down.
  std::vector<Vec2> path{};
  /// The first move off the ground, and how many ticks after the press that came.
  Vec2 launch{};
  int delay = 0;
  std::optional<double> height{};
  int apex_tick = 0;
  std::optional<int> air_ticks{};
};

struct JumpPlan {
  int run_up_ticks = 0;
  /// Jump is held for one tick, and not to the landing.
  bool tap = false;
  /// Right is held once off the ground, even without a run-up.
  bool steers = false;
};

[[nodiscard]] Jump play_jump(TestBed& bed, const JumpPlan& plan);

/// What presses do after a standing jump, each at the top of the one before.
struct AirJumps {
  /// Nothing if they don't run out.
  std::optional<int> count{};
  /// What the first adds.
  std::optional<double> height{};
};

[[nodiscard]] AirJumps find_air_jumps(TestBed& bed);

/// Jumps in the air until that fails or `most` are made, and says how many were.
int spend_air_jumps(Attempt& attempt, const TestBed& bed, int most);

/// On how many ticks in the air a press gives a jump on landing, once the air jumps are spent.
[[nodiscard]] std::optional<int> buffer_window(TestBed& bed, const Jump& standing, int air_jumps);

/// What the measurements with ledges start from. `jump` is a running one that lands.
struct Abilities {
  RunUp run_up;
  Jump jump;
  std::optional<int> air_jumps;
};

/// On how many ticks after running off a ledge a press still gives a ground jump.
[[nodiscard]] std::optional<int> coyote_window(TestBed& bed, const Abilities& abilities);

/// With one jump from the ground, or from `coyote_ticks` past it, at the best moment.
[[nodiscard]] std::optional<double> widest_gap(TestBed& bed, const Abilities& abilities,
                                               int coyote_ticks);
[[nodiscard]] std::optional<double> highest_ledge(TestBed& bed, const Abilities& abilities);

}  // namespace surefoot::feel
