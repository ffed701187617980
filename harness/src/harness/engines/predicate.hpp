// A condition on one field, as plain data that a game in any process can check.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "surefoot/replays/script.hpp"

namespace surefoot {

/// The value of each field on one tick.
using Row = std::span<const double>;

struct Predicate {
  std::size_t column = 0;
  Comparison comparison = Comparison::kIsSet;
  /// Coded as the field's values are.
  double value = 0;
  double tolerance = 0;
};

[[nodiscard]] inline bool satisfies(const Predicate& predicate, double actual) {
  switch (predicate.comparison) {
    case Comparison::kIsSet:
      return actual != 0;
    case Comparison::kEqual:
      return std::abs(actual - predicate.value) <= predicate.tolerance;
    case Comparison::kNotEqual:
      return std::abs(actual - predicate.value) > predicate.tolerance;
    case Comparison::kLess:
      return actual < predicate.value;
    case Comparison::kLessOrEqual:
      return actual <= predicate.value;
    case Comparison::kGreater:
      return actual > predicate.value;
    case Comparison::kGreaterOrEqual:
      return actual >= predicate.value;
    case Comparison::kHas: {
      const auto wanted = static_cast<std::uint32_t>(predicate.value);
      return (static_cast<std::uint32_t>(actual) & wanted) == wanted;
    }
  }
  return false;
}

[[nodiscard]] inline bool holds(const Predicate& predicate, Row row) {
  return satisfies(predicate, row[predicate.column]);
}

}  // namespace surefoot
