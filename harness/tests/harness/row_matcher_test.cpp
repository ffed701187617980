#include "harness/run/compare/row_matcher.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace surefoot::testing {
namespace {

TEST(FirstNan, FindsOneInAnyCellAndIsNotFooledByInfinitiesThatCancel) {
  using Limits = std::numeric_limits<double>;
  const std::vector<Field> fields{{.name = "a"}, {.name = "b"}, {.name = "c"}};
  std::vector<double> rows(21, Limits::infinity());
  std::fill(rows.begin() + 8, rows.end(), -Limits::infinity());
  EXPECT_FALSE(first_nan(fields, 100, rows));

  for (std::size_t cell = 0; cell < rows.size(); ++cell) {
    std::vector<double> spoilt(rows.size(), 1);
    spoilt[cell] = spoilt.back() = Limits::quiet_NaN();
    const NanField found = first_nan(fields, 100, spoilt).value_or(NanField{});
    EXPECT_EQ(found.tick, 100 + cell / 3);
    EXPECT_EQ(found.field, fields[cell % 3].name);
  }
}

}  // namespace
}  // namespace surefoot::testing
