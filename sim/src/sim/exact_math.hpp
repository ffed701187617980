#pragma once

// Functions that the C library computes differently on different machines, from + - * / and sqrt.

#include <cmath>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

[[nodiscard]] inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// The cosine and sine of a finite angle; exact at multiples of 90 degrees.
[[nodiscard]] Vec2 direction_of(double degrees);

/// e to the power of -x, for x from 0 to about 1000.
[[nodiscard]] double exp_of_minus(double x);

}  // namespace surefoot
