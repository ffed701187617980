#include <algorithm>
#include <cmath>
#include <set>

#include "harness/search/feel/tick_rates.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot {

std::vector<Feel> measure_at_tick_rates(const GameType& game, Params params, std::uint64_t seed) {
  const ParamInfo* param = find_param(game.info, game.info.roles.tick_rate);
  if (param == nullptr) return {};
  std::vector<Feel> feels;
  for (const int rate : std::set{30, 60, 120, 240, tick_rate(game.info, params)}) {
    if (!is_valid(*param, rate)) continue;
    params[std::string(param->key)] = rate;
    feels.push_back(measure_feel(game, params, {.seed = seed, .only = kRateMetrics}));
  }
  return feels;
}

std::optional<double> in_real_time(const Feel& feel, Metric metric) {
  const std::optional<double> value = feel[metric];
  if (!value || !info_of(metric).counts_ticks()) return value;
  return *value / feel.tick_rate;
}

std::optional<double> change_with_tick_rate(const TuningFeel& tuning, Metric metric) {
  const std::optional<double> own = in_real_time(tuning.feel, metric);
  if (!own || tuning.at_rates.empty()) return std::nullopt;
  double most = 0;
  for (const Feel& feel : tuning.at_rates) {
    const std::optional<double> other = in_real_time(feel, metric);
    if (!other || (*own == 0 && *other != 0)) return std::nullopt;
    if (*other != *own) most = std::max(most, std::abs(*other / *own - 1));
  }
  return std::round(most * 1000) / 10;
}

}  // namespace surefoot
