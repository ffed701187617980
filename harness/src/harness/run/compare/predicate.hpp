#pragma once

// A script's condition, bound to a game's fields.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "surefoot/replays/script.hpp"

namespace surefoot {

struct Predicate {
  std::size_t column = 0;
  Comparison comparison = Comparison::kIsSet;
  /// Coded as the field's values are.
  double value = 0;
  double tolerance = 0;
};

/// Throws `Error` at `place` for an unknown field or member, or a comparison that doesn't suit the
/// field's kind.
[[nodiscard]] Predicate bind_condition(const Condition& condition, std::span<const Field> fields,
                                       const std::string& place);

/// Whether `expectation` is about that flag, and is met only where the flag has that `value`.
[[nodiscard]] bool asks_for(const Expectation& expectation, const std::string& flag, bool value);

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

}  // namespace surefoot
