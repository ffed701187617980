#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace surefoot::testing {

/// Expands one seed into many choices. It is far quicker than asking RapidCheck for each.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// From 0 to `count` - 1.
  std::size_t below(std::size_t count) { return next() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53;
  }
  /// Every order of magnitude is as likely as any other.
  double magnitude(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  double sign() { return one_in(2) ? 1 : -1; }
  double among(std::initializer_list<double> values) {
    return values.begin()[below(values.size())];
  }

 private:
  // SplitMix64.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace surefoot::testing
