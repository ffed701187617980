#pragma once

#include <cstddef>
#include <cstdint>

namespace surefoot {

/// SplitMix64's scrambler.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;

/// Gives the same numbers on any machine, which the standard distributions don't promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  /// From 0 to `limit` - 1.
  std::size_t below(std::size_t limit) {
    state_ += kGoldenRatio;
    return ((scramble(state_) >> 32U) * limit) >> 32U;
  }
  bool chance(std::size_t percent) { return below(100) < percent; }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot
