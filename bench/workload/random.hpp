#pragma once

#include <cstdint>
#include <random>

namespace surefoot::workload {

/// Inclusive. The standard fixes the engine's numbers, but not those of its distributions.
[[nodiscard]] inline int between(std::mt19937_64& random, int least, int most) {
  return least + static_cast<int>(random() % static_cast<std::uint64_t>(most - least + 1));
}

}  // namespace surefoot::workload
