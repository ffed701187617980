#include <gtest/gtest.h>

#include "harness/report/markup.hpp"

namespace surefoot {
namespace {

TEST(ShellWord, IsQuotedForEachShell) {
  struct Case {
    const char* word;
    const char* posix;
    const char* cmd;
    const char* power_shell;
  };
  for (const auto& [word, posix, cmd, power_shell] : {
           Case{"a.b=1", "a.b=1", "a.b=1", "a.b=1"},
           Case{R"(C:\a\b)", R"('C:\a\b')", R"(C:\a\b)", R"(C:\a\b)"},
           Case{"1,2", "1,2", R"("1,2")", R"("1,2")"},
           Case{"it's a&b", R"('it'\''s a&b')", R"("it's a&b")", R"("it's a&b")"},
           Case{R"(a b\)", R"('a b\')", R"("a b\\")", R"("a b\\")"},
           Case{"$a's", R"('$a'\''s')", R"("$a's")", "'$a''s'"},
           Case{"%a%", "%a%", R"(""^%"a"^%"")", R"("%a%")"},
       }) {
    EXPECT_EQ(shell_word(word, os::Shell::kPosix), posix);
    EXPECT_EQ(shell_word(word, os::Shell::kCmd), cmd);
    EXPECT_EQ(shell_word(word, os::Shell::kPowerShell), power_shell);
  }
}

}  // namespace
}  // namespace surefoot
