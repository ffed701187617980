#pragma once

#include <cstddef>
#include <cstdint>

namespace surefoot::solver {

/// SplitMix64's scrambler.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;

/// One key for several whole numbers. Two lists that collide only cost the search a state.
template <class... Parts>
constexpr std::uint64_t key_of(Parts... parts) {
  std::uint64_t key = 0;
  ((key = (key ^ (key >> 29U) ^ static_cast<std::uint64_t>(parts)) * kGoldenRatio + 1), ...);
  return scramble(key);
}

/// The same rolls on any machine, which the standard distributions don't promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  /// From 0 to `sides` - 1.
  std::size_t roll(std::size_t sides) {
    state_ += kGoldenRatio;
    return ((scramble(state_) >> 32U) * sides) >> 32U;
  }
  bool chance(std::size_t percent) { return roll(100) < percent; }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot::solver
