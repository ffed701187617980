#pragma once

// What runs looked like, as plain data. Every picture of a run is drawn from this: SVG, GIF and
// HTML.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/core/drawing.hpp"
#include "surefoot/core/params.hpp"
#include "surefoot/harness/results.hpp"

namespace surefoot::capture {

/// False for NaN, and for what is too far out for a browser to place.
[[nodiscard]] bool is_drawable(Vec2 point);
[[nodiscard]] bool is_drawable(const Figure& figure);

struct Waypoint {
  std::uint64_t tick = 0;
  Vec2 position{};
};

/// In the order of their ticks. Between two, the point moves at a steady speed.
using Track = std::vector<Waypoint>;

/// Inclusive.
struct TickRange {
  std::uint64_t first = 0;
  std::uint64_t last = UINT64_MAX;

  [[nodiscard]] bool holds(std::uint64_t tick) const { return first <= tick && tick <= last; }
};

/// Standing still adds nothing to the track, and nor does a position that isn't finite.
void extend(Track& track, Waypoint next);
/// Fewer waypoints, which give the position on every tick to within `tolerance`.
[[nodiscard]] Track simplified(const Track& track, double tolerance);
/// Beyond either end, that end. `track` must not be empty.
[[nodiscard]] Vec2 position_at(const Track& track, std::uint64_t tick);
[[nodiscard]] std::vector<Vec2> positions_during(const Track& track, TickRange range = {});

/// All that moves, on one tick.
struct Frame {
  std::uint64_t tick = 0;
  Vec2 feet{};
  Drawing drawing{};

  /// The figures of the character alone.
  [[nodiscard]] Drawing character() const;
};

struct Run {
  std::string name{};
  std::uint64_t ticks = 0;
  int tick_rate = 0;
  /// Of the feet or, with `Scene::field`, of that field's value as y. Never empty.
  Track track{};
  Fate fate{};
  /// Null if the game drew none. Runs on levels that look alike may share one.
  std::shared_ptr<const Drawing> level{};
  std::vector<Frame> frames{};
};

/// A figure other than the character, followed for as long as the game draws it.
struct Actor {
  /// As it first appeared.
  Figure figure{};
  /// Of its centre.
  Track track{};
  bool vanishes = false;
};

/// Runs that are shown together. Its size doesn't grow with their length.
struct Scene {
  std::vector<Run> runs{};
  /// Of the last run. They stand in for frames where a reader may choose any tick.
  std::vector<Actor> actors{};
  /// For a game with no position: the field that the tracks follow instead.
  std::string field{};
  /// A long run is sampled on every `stride`th tick, but on each tick of `exact`.
  std::uint64_t stride = 1;
  std::vector<TickRange> exact{};

  /// Null if there is no run of that name.
  [[nodiscard]] const Run* find(std::string_view name) const;
};

using TestScene = html::Footage;

}  // namespace surefoot::capture

/// `TestScene`, under its public name. Its runs are some of `recorded`, `now` and `repaired`.
struct surefoot::html::Footage : capture::Scene {
  /// Both are empty unless the tuning changed.
  Params tuning_before{};
  Params tuning_now{};
  /// What the game threw while it was captured.
  std::string problem{};
};
