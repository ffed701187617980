#include "surefoot/harness/command.hpp"

#include <gtest/gtest.h>

#include "harness/commands/options.hpp"
#include "support/scratch.hpp"

namespace surefoot {
namespace {

TEST(ShellWord, QuotesOnlyWhatAShellWouldChange) {
  EXPECT_EQ(shell_word("tests/a-1.replay"), "tests/a-1.replay");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("my run $1*"), "'my run $1*'");
  EXPECT_EQ(shell_word("it's"), R"('it'\''s')");
}

TEST(Arguments, ACountIsCheckedAtBothEndsOfItsRange) {
  const auto count = [](const char* text) {
    return Arguments{{{"--jobs", {text}}}}.count("--jobs", 1, 8);
  };
  EXPECT_EQ(count("1"), 1U);
  EXPECT_EQ(count("8"), 8U);
  EXPECT_EQ(testing::error_from([&] { return count("0"); }),
            "--jobs: can't be 0; it must be 1 to 8");
  EXPECT_THROW(count("9"), Error);
  EXPECT_EQ(Arguments{}.count("--jobs", 1, 8), std::nullopt);
}

}  // namespace
}  // namespace surefoot
