// Keys under which a search takes states that look alike for one.
#pragma once

#include <cstdint>

#include "harness/search/random.hpp"

namespace surefoot {

/// Which `size`-wide band `value` is in. Any value will do, NaN too.
[[nodiscard]] inline std::int64_t band(double value, double size) {
  constexpr double kLimit = 0x1p40;
  const double bands = value / size;
  return bands > -kLimit && bands < kLimit ? static_cast<std::int64_t>(bands + kLimit) : 0;
}

/// One key for several whole numbers. If two lists get the same key, the search
/// merely overlooks one state.
template <class... Parts>
constexpr std::uint64_t key_of(Parts... parts) {
  std::uint64_t key = 0;
  ((key = (key ^ (key >> 29U) ^ static_cast<std::uint64_t>(parts)) * kGoldenRatio + 1), ...);
  return scramble(key);
}

}  // namespace surefoot
