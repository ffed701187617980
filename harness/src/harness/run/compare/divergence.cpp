#include "surefoot/harness/divergence.hpp"
#include "harness/run/compare/row_matcher.hpp"

namespace surefoot {

std::optional<Divergence> first_divergence(const Trace& expected, const Trace& actual) {
  const RowMatcher matcher(expected.fields, actual.fields, "");
  if (auto divergence = matcher.compare(0, expected.cells, actual.cells)) return divergence;
  if (expected.rows() == actual.rows()) return std::nullopt;
  return length_divergence(expected.rows() - 1, actual.rows() - 1);
}

}  // namespace surefoot
