#pragma once

// Least squares for functions with steps, flats and holes, in a few bounded unknowns.

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace surefoot::feel {

using Numbers = std::vector<double>;

/// Like a logarithm far from 0, so that steps are ratios, but straight through it. Unlike libm's,
/// it has the same bits on every machine.
[[nodiscard]] double compress(double value);
[[nodiscard]] double expand(double compressed);

struct Unknown {
  double min = 0;
  double max = 0;
  bool whole = false;
  /// Above this size it moves by ratios, and below by amounts.
  double scale = 1;

  /// `value`, moved by a distance along `compress`, and then to the nearest that is allowed.
  [[nodiscard]] double moved(double value, double distance) const;
};

struct Sample {
  Numbers point{};
  /// What should be 0. NaN for one that can't be had here.
  Numbers errors{};
  bool good_enough = false;

  /// Lower is better, and a missing error is worse than any other.
  [[nodiscard]] double cost() const;
  [[nodiscard]] bool beats(const Sample& other) const;
};

struct Problem {
  std::vector<Unknown> unknowns{};
  std::function<Sample(const Numbers&)> sample{};
};

/// Goes downhill from `from` by the unknowns numbered in `free`, until it is good enough or stuck.
[[nodiscard]] Sample descend(const Problem& problem, Sample from,
                             std::span<const std::size_t> free);

}  // namespace surefoot::feel
