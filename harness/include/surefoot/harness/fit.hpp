#pragma once

// Finding the parameter values that give a wanted feel.

#include <cstdint>
#include <vector>

#include "surefoot/core/tuning.hpp"
#include "surefoot/harness/feel.hpp"
#include "surefoot/harness/progress.hpp"

namespace surefoot {

struct Want {
  Metric metric{};
  double value = 0;
};

/// A count of ticks must be exact, and any other metric within this much of its unit.
inline constexpr double kFitTolerance = 0.05;

[[nodiscard]] bool is_met(const Want& want, const Feel& feel);

struct FitRequest {
  /// The tuning to start from, as `resolve_tuning` takes it.
  const Preset* preset = nullptr;
  std::vector<Layer> layers{};
  std::vector<Want> wants{};
  /// Numbers and integers that apply to the tuning. Of those that would do, the first are changed.
  std::vector<const ParamInfo*> keys{};
  std::uint64_t seed = 0;
  Progress progress{};
};

struct Fit {
  /// Every want is met. If not, the rest is the nearest that was found.
  bool reached = false;
  /// One for each key, as a layer over the request's.
  Layer settings{};
  /// It may hold only the wanted metrics.
  Feel feel{};
};

/// Searches outwards from the start, and then takes the roundest values that still do. The same
/// request always gives the same answer. Throws `Error` for a null key, and as `resolve_tuning`
/// does.
[[nodiscard]] Fit fit_feel(const GameType& game, const FitRequest& request);

}  // namespace surefoot
