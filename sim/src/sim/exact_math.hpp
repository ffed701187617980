#pragma once

// Functions that the C library computes differently on different machines, from + - * / and sqrt.

#include <cmath>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// `std::min` and `std::max`, by value. Those return references, which GCC may pick by a branch.
[[nodiscard]] constexpr double lesser(double a, double b) { return b < a ? b : a; }
[[nodiscard]] constexpr double greater(double a, double b) { return a < b ? b : a; }

[[nodiscard]] inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// The cosine and sine of a finite angle; exact at multiples of 90 degrees.
[[nodiscard]] Vec2 direction_of(double degrees);

/// e to the power of -x, for x from 0 to about 1000.
[[nodiscard]] double exp_of_minus(double x);

}  // namespace surefoot
