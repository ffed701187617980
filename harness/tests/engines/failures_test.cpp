// How a game's failure is reported, with failing_client.py.

#include <fmt/core.h>

#include "engines/support.hpp"

namespace surefoot::testing {
namespace {

std::size_t count_of(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class FailingGame : public InProject {
 protected:
  /// The first test is too short to meet the failure, and leaves a used process to the others.
  FailingGame() {
    std::filesystem::copy("harness/tests/engines/failing_client.py", folder);
    write("level.txt", "");
    write("a.inputs", "level level.txt\n5 a\n");
    for (const char* name : {"b.inputs", "c.inputs"}) write(name, "level level.txt\n400 a\n");
    fail_by("nothing");
    run(0, "test --update");
  }

  void fail_by(const std::string& failure, int timeout = 60, int tick = 300) {
    write("failures", "");
    write(
        "surefoot.toml",
        fmt::format(
            "[game]\ncommand = ['/usr/bin/python3', 'failing_client.py', '{}', '{}']\ntimeout = {}",
            failure, tick, timeout));
  }
};

TEST_F(FailingGame, GivesOneErrorWithTheTickForAllTests) {
  for (const auto& [failure, cause] : {
           std::pair{"raises", "the game failed:\n  | Traceback"},
           std::pair{"raises-untold", "the game failed:\n  | Traceback"},
           std::pair{"dies", "the game quit with exit code 1 during run\n  It printed:"},
           std::pair{"aborts", "the game crashed"},
           std::pair{"leaves-child", "the game quit with exit code 3"},
           std::pair{"cut", "the game quit with exit code 5 in the middle of a message"},
           std::pair{"huge", "announces 4294967295 bytes"},
           std::pair{"deep", "nested more than 64 deep"},
           std::pair{"malformed", "6 bytes of JSON are malformed"},
       }) {
    SCOPED_TRACE(failure);
    fail_by(failure);
    const std::string report = run(2, "test");
    EXPECT_THAT(report, HasSubstr("surefoot.toml: at tick 300, the game"));
    EXPECT_THAT(report, HasSubstr(cause));
    EXPECT_EQ(count_of(report, cause), 1U) << report;
    EXPECT_THAT(report, HasSubstr("c.inputs at tick 300\n"));
    EXPECT_THAT(report, HasSubstr("1 identical, 2 error"));
  }
}

TEST_F(FailingGame, ATracebackKeepsItsIndentation) {
  for (const char* failure : {"raises", "dies"}) {
    fail_by(failure);
    const std::string report = run(2, "record b.inputs -o new.replay");
    EXPECT_THAT(report, HasSubstr(", in divide\n  |     return divide(depth - 1)"));
    EXPECT_THAT(report, HasSubstr("\n  | ZeroDivisionError"));
    EXPECT_FALSE(std::filesystem::exists(files.path("new.replay")));
  }
}

TEST_F(FailingGame, TheTickIsFoundAtBothEndsOfARequest) {
  for (const int tick : {1, 256, 257, 400}) {
    fail_by("aborts", 60, tick);
    EXPECT_THAT(run(2, "record b.inputs -o new.replay"),
                HasSubstr(fmt::format("at tick {},", tick)));
  }
}

TEST_F(FailingGame, TheTicksAreCountedThroughSnapshots) {
  fail_by("aborts-rewound");
  EXPECT_THAT(run(2, "verify b.replay --rewind"), HasSubstr("in ticks 293 to 300 (but not"));
}

TEST_F(FailingGame, AFailureThatDoesNotComeAgainGetsARange) {
  fail_by("aborts-once");
  EXPECT_THAT(run(2, "record b.inputs -o new.replay"), HasSubstr("in ticks 1 to 400 (but not"));
}

TEST_F(FailingGame, AHangIsWaitedForTwiceInAWholeSuite) {
  fail_by("hangs", 3);
  const std::string report = run(2, "test -j 1");
  EXPECT_THAT(report, HasSubstr("at tick 300, the game hangs"));
  EXPECT_EQ(count_of(report, "the game hangs"), 1U) << report;
  EXPECT_THAT(report, ::testing::ContainsRegex("not run: .*c.inputs"));
  EXPECT_EQ(read("failures"), "++");
}

TEST_F(FailingGame, BusyForEverIsAHang) {
  fail_by("busy", 2);
  EXPECT_THAT(run(2, "test b.inputs"), HasSubstr("at tick 300, the game hangs: it stays busy"));
}

TEST_F(FailingGame, AReplyTooManyNeverPasses) {
  for (const int tick : {1, 400}) {
    fail_by("doubles", 60, tick);
    for (const char* command : {"test b.inputs", "record b.inputs -o new.replay"}) {
      EXPECT_THAT(run(2, command), HasSubstr("followed by one that nothing asked for"));
    }
  }
}

TEST_F(FailingGame, PrintingIsHarmlessAndIsQuotedAsShortText) {
  fail_by("prints");
  EXPECT_EQ(run(0, "test"), "3 tests: 3 identical\n");
  fail_by("prints-and-quits");
  const std::string report = run(2, "test b.inputs");
  EXPECT_THAT(report, HasSubstr("\n  | ?[2J\uFFFD end"));
  EXPECT_LT(report.size(), 4000U);
}

}  // namespace
}  // namespace surefoot::testing
