#include "surefoot/core/text.hpp"

#include <gtest/gtest.h>

namespace surefoot {
namespace {

TEST(FormatNumber, PrintsWholeNumbersPlainly) {
  EXPECT_EQ(format_number(400), "400");
  EXPECT_EQ(format_number(4e6), "4000000");
}

}  // namespace
}  // namespace surefoot
