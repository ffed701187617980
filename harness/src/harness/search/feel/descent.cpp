#include "harness/search/feel/descent.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace surefoot::feel {
namespace {

constexpr int kMostRounds = 60;
/// How far to look to each side for a slope. A narrow look misses the steps of a count of ticks,
/// and a wide one a narrow valley, so each is tried when the one before is stuck.
constexpr std::array kLooks{0.1, 0.02, 0.4, 0.003, 1.6, 0.0003};
/// In `compress`'s measure: a factor of about 20.
constexpr double kLongestStep = 3;
/// How many square roots stand in for a logarithm: ln x is nearly n (x^(1/n) - 1).
constexpr int kRoots = 16;
constexpr double kDegree = 1U << unsigned{kRoots};

double dot(const Numbers& a, const Numbers& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!std::isnan(a[i] * b[i])) sum += a[i] * b[i];
  }
  return sum;
}

/// How each error changes with one unknown; 0 where that can't be seen.
Numbers slopes_between(const Sample& low, const Sample& here, const Sample& high, std::size_t index,
                       const Unknown& unknown) {
  Numbers slopes(here.errors.size());
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const Sample& from = std::isnan(low.errors[i]) ? here : low;
    const Sample& to = std::isnan(high.errors[i]) ? here : high;
    const double run =
        compress(to.point[index] / unknown.scale) - compress(from.point[index] / unknown.scale);
    const double rise = to.errors[i] - from.errors[i];
    if (run != 0 && !std::isnan(rise)) slopes[i] = rise / run;
  }
  return slopes;
}

/// The step that would zero the errors if the slopes held. The damping picks the shortest of many.
Numbers newton_step(const std::vector<Numbers>& slopes, const Numbers& errors, double damping) {
  const std::size_t size = slopes.size();
  std::vector<Numbers> rows(size, Numbers(size + 1));
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) rows[i][j] = dot(slopes[i], slopes[j]);
    rows[i][i] += damping;
    rows[i][size] = -dot(slopes[i], errors);
  }
  // The matrix is positive definite, so elimination needs no pivoting.
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t i = 0; i < size; ++i) {
      if (i == pivot) continue;
      const double factor = rows[i][pivot] / rows[pivot][pivot];
      for (std::size_t j = pivot; j <= size; ++j) rows[i][j] -= factor * rows[pivot][j];
    }
  }
  Numbers step(size);
  double longest = kLongestStep;
  for (std::size_t i = 0; i < size; ++i) {
    step[i] = rows[i][size] / rows[i][i];
    longest = std::max(longest, std::abs(step[i]));
  }
  for (double& part : step) part = std::isfinite(part) ? part * kLongestStep / longest : 0;
  return step;
}

/// The best of `here`, its neighbours at the distance `look`, and some steps down their slope.
Sample best_nearby(const Problem& problem, const Sample& here, std::span<const std::size_t> free,
                   double look) {
  Sample best = here;
  const auto visit = [&](const Numbers& point) {
    Sample sample = point == here.point ? here : problem.sample(point);
    if (sample.beats(best)) best = sample;
    return sample;
  };
  std::vector<Numbers> slopes;
  for (const std::size_t index : free) {
    const Unknown& unknown = problem.unknowns[index];
    const auto neighbour = [&](double side) {
      Numbers point = here.point;
      point[index] = unknown.moved(point[index], side * look);
      if (unknown.whole && point == here.point)
        point[index] = unknown.moved(point[index] + side, 0);
      return visit(point);
    };
    const Sample low = neighbour(-1);
    slopes.push_back(slopes_between(low, here, neighbour(1), index, unknown));
  }
  const auto take_step = [&](double damping, double share) {
    const Numbers step = newton_step(slopes, here.errors, damping);
    Numbers point = here.point;
    for (std::size_t i = 0; i < free.size(); ++i) {
      point[free[i]] = problem.unknowns[free[i]].moved(point[free[i]], share * step[i]);
    }
    visit(point);
  };
  for (const double share : {1.0, 0.5, 0.2}) take_step(1e-6, share);
  take_step(0.1, 1);
  return best;
}

}  // namespace

double compress(double value) {
  double root = 1 + std::abs(value);
  for (int i = 0; i < kRoots; ++i) root = std::sqrt(root);
  return std::copysign((root - 1) * kDegree, value);
}

double expand(double compressed) {
  double power = 1 + std::abs(compressed) / kDegree;
  for (int i = 0; i < kRoots; ++i) power *= power;
  return std::copysign(power - 1, compressed);
}

double Unknown::moved(double value, double distance) const {
  if (distance != 0) value = scale * expand(compress(value / scale) + distance);
  if (whole) return std::clamp(std::round(value), std::ceil(min), std::floor(max)) + 0.0;
  return std::clamp(value, min, max);
}

double Sample::cost() const {
  constexpr double kMissing = 1e6;
  double sum = 0;
  for (const double error : errors) sum += std::isnan(error) ? kMissing : error * error;
  return sum;
}

bool Sample::beats(const Sample& other) const {
  return good_enough != other.good_enough ? good_enough : cost() < other.cost();
}

Sample descend(const Problem& problem, Sample from, std::span<const std::size_t> free) {
  constexpr double kWorthwhile = 0.99;
  std::size_t stuck = 0;
  std::size_t look = 0;
  for (int round = 0; round < kMostRounds && stuck < kLooks.size() && !from.good_enough; ++round) {
    const double before = from.cost();
    from = best_nearby(problem, from, free, kLooks[look]);
    stuck = from.cost() < before * kWorthwhile ? 0 : stuck + 1;
    if (stuck > 0) look = (look + 1) % kLooks.size();
  }
  return from;
}

}  // namespace surefoot::feel
