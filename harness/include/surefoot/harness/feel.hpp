#pragma once

// How a tuning feels, measured by playing it in bare levels.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/any_game.hpp"

namespace surefoot {

enum class Metric : std::uint8_t {
  kJumpHeight,
  kApexTicks,
  kAirTicks,
  kTapJumpHeight,
  kTapAirTicks,
  kAirJumpHeight,
  kJumpDistance,
  kAirControl,
  kTopSpeed,
  kTicksToTopSpeed,
  kStopTicks,
  kStopDistance,
  kTurnTicks,
  kWidestGap,
  kHighestLedge,
  kCoyoteTicks,
  kBufferTicks,
};

struct MetricInfo {
  Metric metric;
  /// As JSON and `fit --want` spell it.
  std::string_view name;
  std::string_view label;
  std::string_view unit;

  /// Its values are whole numbers.
  [[nodiscard]] constexpr bool counts_ticks() const { return unit == "ticks"; }
  /// It needs no jump, so top-down tunings have it too.
  [[nodiscard]] constexpr bool of_running() const {
    return metric >= Metric::kTopSpeed && metric <= Metric::kTurnTicks;
  }
};

/// In the order of `Metric`, which is also the order to show them in. Later releases may add more.
inline constexpr auto kMetrics = std::to_array<MetricInfo>({
    {Metric::kJumpHeight, "jump_height", "Jump height", "px"},
    {Metric::kApexTicks, "apex_ticks", "Time to the apex", "ticks"},
    {Metric::kAirTicks, "air_ticks", "Air time", "ticks"},
    {Metric::kTapJumpHeight, "tap_jump_height", "Height of a tap", "px"},
    {Metric::kTapAirTicks, "tap_air_ticks", "Air time of a tap", "ticks"},
    {Metric::kAirJumpHeight, "air_jump_height", "Height of an air jump", "px"},
    {Metric::kJumpDistance, "jump_distance", "Running jump", "px"},
    {Metric::kAirControl, "air_control", "Air control", "%"},
    {Metric::kTopSpeed, "top_speed", "Top speed", "px/s"},
    {Metric::kTicksToTopSpeed, "ticks_to_top_speed", "Time to top speed", "ticks"},
    {Metric::kStopTicks, "stop_ticks", "Time to stop", "ticks"},
    {Metric::kStopDistance, "stop_distance", "Distance to stop", "px"},
    {Metric::kTurnTicks, "turn_ticks", "Time to turn", "ticks"},
    {Metric::kWidestGap, "widest_gap", "Widest gap", "px"},
    {Metric::kHighestLedge, "highest_ledge", "Highest ledge", "px"},
    {Metric::kCoyoteTicks, "coyote_ticks", "Coyote window", "ticks"},
    {Metric::kBufferTicks, "buffer_ticks", "Buffer window", "ticks"},
});

[[nodiscard]] constexpr const MetricInfo& info_of(Metric metric) {
  return kMetrics[static_cast<std::size_t>(metric)];
}

/// Each has a point for every tick from 0, and is empty where its metric is.
struct FeelCurves {
  /// Running jumps, held and tapped: x is the distance and y the height, upwards, in pixels.
  std::vector<Vec2> jump{};
  std::vector<Vec2> tap{};
  /// In px/s: from rest to top speed, and from there to rest and to top speed the other way.
  std::vector<double> start{};
  std::vector<double> stop{};
  std::vector<double> turn{};
};

struct Feel {
  int tick_rate = 0;
  /// The character stands on a floor. If not, the view is from above, and only running is measured.
  bool side_view = false;
  /// Rounded to 0.0001. Empty for what doesn't apply, or doesn't end within five minutes of play.
  std::array<std::optional<double>, kMetrics.size()> values{};
  FeelCurves curves{};

  [[nodiscard]] std::optional<double>& operator[](Metric metric) {
    return values[static_cast<std::size_t>(metric)];
  }
  [[nodiscard]] const std::optional<double>& operator[](Metric metric) const {
    return values[static_cast<std::size_t>(metric)];
  }
};

struct FeelOptions {
  std::uint64_t seed = 0;
  /// Unless it is empty, other metrics may be left out. The gap and the ledge take the most time.
  /// It isn't copied.
  std::span<const Metric> only{};
};

/// The hook or role that the game lacks, in a sentence; nothing if it can be measured.
[[nodiscard]] std::optional<std::string> why_feel_is_unknown(const GameType& game);

/// `params` are resolved. It starts instances of the game, one at a time, so unless the game is
/// `independent` no other may exist. Throws `Error` with `why_feel_is_unknown`.
[[nodiscard]] Feel measure_feel(const GameType& game, const Params& params,
                                const FeelOptions& options = {});

/// To two decimals at most, without its unit: "93.53", "48", or "-" for none.
[[nodiscard]] std::string format_metric(std::optional<double> value);

/// "+8.53" or "-2"; empty if either is missing, or they print alike.
[[nodiscard]] std::string format_metric_change(std::optional<double> before,
                                               std::optional<double> after);

}  // namespace surefoot
