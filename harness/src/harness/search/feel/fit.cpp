#include "surefoot/harness/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "harness/search/feel/descent.hpp"
#include "harness/search/random.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using feel::Numbers;
using feel::Problem;
using feel::Sample;
using Indices = std::vector<std::size_t>;

/// No new descent starts after this many.
constexpr std::size_t kMostTrials = 1500;

/// Plays the request's tuning with other values of its keys.
class Trials {
 public:
  Trials(const GameType& game, const FitRequest& request) : game_(game), request_(request) {
    for (const Want& want : request.wants) metrics_.push_back(want.metric);
  }

  [[nodiscard]] Layer settings(const Numbers& point) const {
    Layer layer;
    for (std::size_t i = 0; i < point.size(); ++i) {
      const ParamInfo& param = *request_.keys[i];
      layer.push_back({std::string(param.key), format_param(param, point[i]), "--vary"});
    }
    return layer;
  }

  /// Nothing is measured where the game refuses the values, as it may some design goals.
  [[nodiscard]] Feel measure(const Numbers& point) const {
    std::vector<Layer> layers = request_.layers;
    layers.push_back(settings(point));
    try {
      return measure_feel(game_, resolve_tuning(game_.info, request_.preset, layers),
                          {.seed = request_.seed, .only = metrics_});
    } catch (const Error&) {
      return {};
    }
  }

  const Sample& sample(const Numbers& point) {
    const auto [entry, is_new] = known_.try_emplace(point);
    Sample& sample = entry->second;
    if (!is_new) return sample;
    if (request_.progress) {
      request_.progress(std::min(static_cast<double>(count()) / kMostTrials, 1.0));
    }
    const Feel feel = measure(point);
    sample = {.point = point, .good_enough = true};
    for (const Want& want : request_.wants) {
      const double value = feel[want.metric].value_or(std::numeric_limits<double>::quiet_NaN());
      sample.errors.push_back(feel::compress(value) - feel::compress(want.value));
      sample.good_enough = sample.good_enough && is_met(want, feel);
    }
    return sample;
  }

  [[nodiscard]] std::size_t count() const { return known_.size(); }

 private:
  const GameType& game_;
  const FitRequest& request_;
  std::vector<Metric> metrics_;
  std::map<Numbers, Sample> known_;
};

feel::Unknown unknown_for(const ParamInfo& param, double start) {
  const bool whole = param.kind == ParamKind::kInteger;
  // A start of 0 says nothing of the sizes that matter, so the range must.
  const double scale =
      start != 0 ? std::abs(start) / 16 : std::min(param.max / 16 - param.min / 16, 16.0);
  return {param.min, param.max, whole, whole ? std::max(scale, 1.0) : std::max(scale, 1e-9)};
}

/// Descends from the start, and then from places ever further from it.
Sample search(const Problem& problem, const Numbers& start, const Trials& trials) {
  constexpr int kRestarts = 24;
  constexpr double kFurthest = 6;
  constexpr int kSteps = 1000;
  Indices all(start.size());
  std::iota(all.begin(), all.end(), 0);
  Sample best = descend(problem, problem.sample(start), all);
  Random random(0);
  for (int i = 1; i <= kRestarts && !best.good_enough && trials.count() < kMostTrials; ++i) {
    Numbers point = start;
    for (const std::size_t index : all) {
      const double side = 2 * static_cast<double>(random.below(kSteps + 1)) / kSteps - 1;
      point[index] = problem.unknowns[index].moved(start[index], side * kFurthest * i / kRestarts);
    }
    // Of places that do equally well, the first is the nearest.
    Sample found = descend(problem, problem.sample(point), all);
    if (found.beats(best)) best = std::move(found);
  }
  return best;
}

/// Values near `value` in ever more digits.
Numbers round_values_near(double value, const feel::Unknown& unknown) {
  constexpr int kMostDigits = 8;
  Numbers values;
  for (int digits = 2; digits <= kMostDigits; ++digits) {
    const auto rounded = [&](double number) {
      return parse_number(fmt::format("{:.{}e}", number, digits - 1), "");
    };
    const double nearest = rounded(value);
    // Its neighbour on the other side of `value`.
    double other = nearest;
    for (double reach = value - nearest; other == nearest && reach != 0; reach *= 1.5) {
      other = rounded(nearest + reach);
    }
    values.insert(values.end(), {unknown.moved(nearest, 0), unknown.moved(other, 0)});
  }
  return values;
}

/// Puts back each key that the others can do without, and then rounds each of the rest. Every such
/// move is made up for by the keys that are still free.
Sample tidy(const Problem& problem, const Numbers& start, Sample best) {
  constexpr double kAsGood = 1.001;
  const double limit = best.cost() * kAsGood;
  Indices free(start.size());
  std::iota(free.begin(), free.end(), 0);
  const auto settles_at = [&](std::size_t index, double value) {
    Indices others = free;
    std::erase(others, index);
    Numbers point = best.point;
    point[index] = value;
    Sample found = problem.sample(point);
    if (best.good_enough) found = descend(problem, std::move(found), others);
    if (!found.good_enough && (best.good_enough || found.cost() > limit)) return false;
    best = std::move(found);
    free = std::move(others);
    return true;
  };
  for (std::size_t index = start.size(); index-- > 0;) settles_at(index, start[index]);
  for (const std::size_t index : Indices(free)) {
    for (const double value : round_values_near(best.point[index], problem.unknowns[index])) {
      if (settles_at(index, value)) break;
    }
  }
  return best;
}

}  // namespace

bool is_met(const Want& want, const Feel& feel) {
  const std::optional<double> value = feel[want.metric];
  return value && std::abs(*value - want.value) <= kFitTolerance;
}

Fit fit_feel(const GameType& game, const FitRequest& request) {
  const Params params = resolve_tuning(game.info, request.preset, request.layers);
  Trials trials(game, request);
  Problem problem{.sample = [&](const Numbers& point) { return trials.sample(point); }};
  Numbers start;
  for (const ParamInfo* param : request.keys) {
    if (param == nullptr) throw Error("FitRequest::keys", "one is null; check its spelling");
    start.push_back(param_value(*param, params));
    problem.unknowns.push_back(unknown_for(*param, start.back()));
  }
  const Sample best = tidy(problem, start, search(problem, start, trials));
  return {best.good_enough, trials.settings(best.point), trials.measure(best.point)};
}

}  // namespace surefoot
