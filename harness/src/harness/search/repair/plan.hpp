#pragma once

// A run as a player thinks of it: a list of things held, each for some time. A repair changes the
// times.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/goal.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot::repairing {

/// What must be so at one point of a run.
struct Requirements {
  /// The `expect` lines there.
  std::vector<Predicate> checks{};
  /// What the recorded run has kept and gained by then.
  std::vector<Predicate> kept{};
  std::uint64_t met = 0;
  /// At the goal's `Arrival`.
  bool arrives = false;
  /// A run that has finished is excused from the rest.
  bool has_jumped = false;
  bool on_floor = false;
  std::optional<Vec2> place{};
  double radius = 0;
};

[[nodiscard]] bool meets(const RunState& state, Row row, const Requirements& required);

/// Where a repair rejoins the recorded run, so that what follows can be repaired by itself.
struct Checkpoint {
  enum class Kind : std::uint8_t { kArrival, kStated, kFoothold };

  Kind kind = Kind::kFoothold;
  std::size_t tick = 0;
  /// For `kArrival`.
  Arrival arrival{};
};

struct Segment {
  enum class Kind : std::uint8_t {
    kRecorded,
    /// These two take no time until a repair needs them: a pause, for something that moves by
    /// itself; and a run-up, where the steering changed on the very tick of a jump.
    kWait,
    kRunUp,
    kSearched,
  };

  Kind kind = Kind::kRecorded;
  /// They differ only by the wobble of a stick. A longer segment holds the last; never empty.
  std::vector<Input> inputs{};
  /// The index of the first recorded input that it stands for.
  std::size_t origin = 0;
  std::size_t length = 0;
  std::size_t shortest = 0;
  /// It starts a press of the jump button.
  bool presses = false;
  /// At its end.
  Requirements required{};
  /// The recorded run at its end, if that is known.
  std::optional<Motion> waypoint{};
  /// Where the recorded run last stood in it.
  std::optional<Vec2> foothold{};
  /// At its end.
  std::optional<Checkpoint> checkpoint{};

  [[nodiscard]] bool optional() const { return kind == Kind::kWait || kind == Kind::kRunUp; }
  [[nodiscard]] std::size_t first_length() const { return optional() ? 0 : inputs.size(); }
  [[nodiscard]] bool edited() const { return length != first_length(); }
};

struct Plan {
  std::vector<Segment> segments{};
  /// Pixels a tick when the character is moving briskly. Distances are judged by it.
  double stride = 1;
  /// See `SearchHints::period`.
  std::uint64_t period = 0;
  /// The run must finish, or end where the recorded one did. Otherwise doing less could pass as a
  /// repair.
  bool anchored = false;
  /// Its recorded segments have waypoints.
  bool guided = false;
  /// It is a part of a run, and not the last.
  bool continues = false;
  /// Where the recorded run was just before it finished.
  std::optional<Vec2> finish{};
};

/// The recorded tick at a segment's end.
[[nodiscard]] inline std::size_t end_of(const Segment& segment) {
  return segment.origin + segment.first_length();
}

/// Makes a segment that has a waypoint end close to it.
void rejoin_at(Segment& segment, double stride);

/// Adds the inputs of `segment`, as if it were `length` ticks long.
void append_inputs(std::vector<Input>& inputs, const Segment& segment, std::size_t length);
[[nodiscard]] std::vector<Input> inputs_of(std::span<const Segment> segments);
/// Their inputs, and the recorded ones that those stand for.
[[nodiscard]] Repair render(std::span<const Segment> segments);

/// One segment for each thing held, split also before each index in the sorted `cuts`.
[[nodiscard]] std::vector<Segment> split_into_segments(std::span<const Input> inputs,
                                                       std::optional<std::size_t> jump_button,
                                                       std::span<const std::size_t> cuts);

/// `today` is what the inputs do now. Without `options.recorded`, the plan has no checkpoints, not
/// even stated ones.
[[nodiscard]] Plan make_plan(const GameInfo& game, std::span<const Input> inputs,
                             std::span<const Expectation> intent, const Trace& today,
                             const RepairOptions& options, std::uint64_t period);

}  // namespace surefoot::repairing
