#pragma once

// What the HTML report shows of a test beyond its result. Its size doesn't grow with the run.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/report/html/track.hpp"
#include "surefoot/core/drawing.hpp"
#include "surefoot/core/params.hpp"
#include "surefoot/harness/intent.hpp"

namespace surefoot::html {

struct Run {
  /// Of the feet or, with `Footage::field`, of that field's value as y.
  Track track{};
  std::uint64_t ticks = 0;
  int tick_rate = 0;
  Fate fate{};
  /// Null for a game that doesn't draw. Runs on levels that look alike share one.
  std::shared_ptr<const Drawing> level{};
  /// As on tick 0, with the feet at the origin.
  Drawing character{};
};

/// Something other than the character that `draw` adds, for as long as it does.
struct Actor {
  /// As it first appeared.
  Figure figure{};
  /// Of its centre.
  Track track{};
  bool vanishes = false;
};

struct Footage {
  /// Both are empty unless the tuning changed.
  Params tuning_before{};
  Params tuning_now{};

  std::optional<Run> recorded{};
  std::optional<Run> now{};
  std::optional<Run> repaired{};
  /// Of the repaired run, if there is one, and otherwise of today's.
  std::vector<Actor> actors{};
  /// For a game with no position: the field that the tracks follow instead.
  std::string field{};
  /// What the game threw while it was filmed.
  std::string problem{};

  /// A long run is sampled on every `stride`th tick, except in `close_ups`.
  std::uint64_t stride = 1;
  std::vector<TickRange> close_ups{};
};

}  // namespace surefoot::html
