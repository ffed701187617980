// A condition that is bound to a game's columns, as plain data.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <optional>
#include <vector>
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
  /// The column is compared with this one, times `value`.
  std::optional<std::size_t> other{};
  /// The members above are for `kComparison`, and `terms` is for the rest. `kInside` is a `kAnd`.
  Condition::Kind kind = Condition::Kind::kComparison;
  std::vector<Predicate> terms{};

  /// It compares one column with a constant. Only such a one can be sent to another process.
  [[nodiscard]] bool is_simple() const { return kind == Condition::Kind::kComparison && !other; }
};

/// For a simple predicate.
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

[[nodiscard]] bool compound_holds(const Predicate& predicate, Row row);

[[nodiscard]] inline bool holds(const Predicate& predicate, Row row) {
  return predicate.is_simple() ? satisfies(predicate, row[predicate.column])
                               : compound_holds(predicate, row);
}

/// Those that it reads, each once, in the order in which it names them.
[[nodiscard]] std::vector<std::size_t> columns_of(const Predicate& predicate);

}  // namespace surefoot
