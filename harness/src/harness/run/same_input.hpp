#pragma once

#include <cstring>
#include <type_traits>

#include "surefoot/core/input.hpp"

namespace surefoot {

/// `a == b`, for loops over ticks. There, the operator's call into the C library to compare the
/// axes takes a twentieth of a search's time; this compiles to two comparisons.
[[nodiscard]] inline bool same_input(const Input& a, const Input& b) {
  static_assert(std::has_unique_object_representations_v<Input>);
  return std::memcmp(&a, &b, sizeof(Input)) == 0;
}

}  // namespace surefoot
