#include "harness/engines/predicate.hpp"

#include <algorithm>

namespace surefoot {
namespace {

void add_columns(const Predicate& predicate, std::vector<std::size_t>& columns) {
  for (const Predicate& term : predicate.terms) add_columns(term, columns);
  if (predicate.kind != Condition::Kind::kComparison) return;
  for (const std::size_t column : {predicate.column, predicate.other.value_or(predicate.column)}) {
    if (std::ranges::count(columns, column) == 0) columns.push_back(column);
  }
}

/// NaN differs from everything, itself too. An infinity equals itself.
bool compares_with_other(const Predicate& predicate, Row row) {
  const double left = row[predicate.column];
  const double right = predicate.value * row[*predicate.other];
  const bool equal = left == right || std::abs(left - right) <= predicate.tolerance;
  if (predicate.comparison == Comparison::kEqual) return equal;
  if (predicate.comparison == Comparison::kNotEqual) return !equal;
  return satisfies({.comparison = predicate.comparison, .value = right}, left);
}

}  // namespace

bool compound_holds(const Predicate& predicate, Row row) {
  const auto term_holds = [&](const Predicate& term) { return holds(term, row); };
  switch (predicate.kind) {
    case Condition::Kind::kComparison:
      return compares_with_other(predicate, row);
    case Condition::Kind::kNot:
      return !term_holds(predicate.terms.front());
    case Condition::Kind::kOr:
      return std::ranges::any_of(predicate.terms, term_holds);
    case Condition::Kind::kInside:
    case Condition::Kind::kAnd:
      break;
  }
  return std::ranges::all_of(predicate.terms, term_holds);
}

std::vector<std::size_t> columns_of(const Predicate& predicate) {
  std::vector<std::size_t> columns;
  add_columns(predicate, columns);
  return columns;
}

}  // namespace surefoot
