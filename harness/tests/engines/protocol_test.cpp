// `[game] command`, with game.py. It runs 2 px a tick, and a jump lasts 21 ticks.

#include <fmt/core.h>

#include <fstream>

#include "engines/support.hpp"

namespace surefoot::testing {
namespace {

constexpr const char* kJumpThePit =
    "level level.txt\n16 right\n1 right jump\n50 right\nexpect finished\nexpect never dead\n";

class Protocol : public InProject {
 protected:
  Protocol() {
    std::filesystem::copy("harness/tests/engines/game.py", folder);
    write("level.txt", "");
    write("pit.inputs", kJumpThePit);
    behave("");
  }

  void behave(const std::string& quirk, int timeout = 60) {
    write("surefoot.toml",
          fmt::format("[game]\ncommand = ['python3', 'game.py', '{}']\ntimeout = {}\n", quirk,
                      timeout));
  }

  /// How many processes have played since the last call.
  std::size_t count_processes() {
    const std::size_t count = read("processes").size();
    write("processes", "");
    return count;
  }

  void wait_for_the_end_of_the_hanging_game() {
    std::istringstream ids(read("pids"));
    for (std::string id; ids >> id;) {
      wait_until("the end of process " + id, [&] {
        std::string status;
        std::getline(std::ifstream("/proc/" + id + "/stat"), status);
        return status.empty() || status.find(") Z ") != std::string::npos;
      });
    }
  }
};

TEST_F(Protocol, BenchSaysThatAClientWithoutTimingIsTimedFromOutsideAndWillNotGateOnThat) {
  run(0, "record pit.inputs -o pit.replay");
  EXPECT_THAT(
      run(0, "bench pit.replay --seconds 0.001 --benchmark_repetitions=1 --json"),
      ::testing::AllOf(HasSubstr("\"includes_protocol\": true"), HasSubstr("the socket's")));
  write("same.toml", "");
  EXPECT_THAT(run(2, "bench pit.replay --tuning same.toml --tuning same.toml --max-slowdown 10"),
              HasSubstr("doesn't report its own time"));
}

TEST_F(Protocol, NumbersCrossByBits) {
  write("a.inputs", "3 right\n");
  run(0, "record a.inputs -o a.replay --set RUN.speed=0.1");
  EXPECT_THAT(run(0, "trace a.replay"), HasSubstr("\n3,0.30000000000000004,0,"));
}

TEST_F(Protocol, AButtonTakesAStrengthAndScriptsSpellItAsTyped) {
  write("a.inputs", "1 Right=0.25\n1 right=1\n1 right=0\n");
  run(0, "record a.inputs -o a.replay");
  EXPECT_THAT(run(0, "trace a.replay"), HasSubstr("\n1,0.5,0,0,1,0,0\n2,2.5,0,0,1,0,0\n3,2.5,"));
  EXPECT_EQ(run(0, "script a.replay"), "1 right=0.25\n1 right\n1\n");
  write("a.inputs", "1 right=-0.5\n");
  EXPECT_THAT(run(2, "record a.inputs -o a.replay"),
              HasSubstr("a.inputs:1: 'right' has a negative"));
}

class AnyWayBack : public Protocol, public ::testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(, AnyWayBack, ::testing::Values("restarts", "snapshots", "leaks"),
                         [](const auto& test) { return test.param; });

// The jump must start by x = 42, which is tick 21, and land from x = 70, which is tick 35.
TEST_P(AnyWayBack, GivesTheWindowThatArithmeticDoes) {
  behave(GetParam());
  EXPECT_THAT(run(0, "slack pit.inputs"), ::testing::ContainsRegex("1 +17 +15 +21 +7"));
}

TEST_F(Protocol, ARetuneIsNamedAndRepaired) {
  run(0, "test --update");
  const std::string report = run(1, "test --set jump.speed=8 --repair");
  EXPECT_THAT(report, HasSubstr("changed: jump.speed 10 -> 8"));
  EXPECT_THAT(report, HasSubstr("1 repaired"));
}

TEST_F(Protocol, ASuiteSharesAProcessOnlyWhereThatChangesNoResult) {
  for (const char* name : {"b.inputs", "c.inputs"}) write(name, kJumpThePit);
  run(0, "test --update");
  count_processes();
  EXPECT_THAT(run(0, "test -j 1"), HasSubstr("3 identical"));
  EXPECT_EQ(count_processes(), 1U);
  for (const char* quirk : {"leaks", "no-restart"}) {
    behave(quirk);
    EXPECT_THAT(run(0, "test -j 1"), HasSubstr("3 identical"));
    EXPECT_EQ(count_processes(), 3U) << quirk;
  }
}

TEST_F(Protocol, EachTestRunsOnTheGameOfItsOwnProject) {
  run(0, "test --update");
  run(0, "init builtin");
  EXPECT_THAT(run(0, "test"), HasSubstr("3 identical"));
  EXPECT_THAT(run(0, "verify ."), HasSubstr("3 identical"));
  EXPECT_THAT(run(2, "sweep . --vary jump.speed=9,10"), HasSubstr("belongs to another game"));
}

TEST_F(Protocol, AScriptNeverChoosesTheProgram) {
  Scratch elsewhere;
  elsewhere.write("a.inputs", "level " + files.path("level.txt") + "\n1 right\n");
  folder = elsewhere.path();
  run(2, "test");
  EXPECT_FALSE(std::filesystem::exists(files.path("processes")));
}

TEST_F(Protocol, OnlyTheCallerWithTheTokenIsAnswered) {
  behave("strangers");
  run(0, "record pit.inputs -o a.replay");
}

TEST_F(Protocol, AGameThatFailsGivesTheCauseAndItsOwnWords) {
  for (const auto& [quirk, cause] :
       {std::pair{"crashes", "crashed (Aborted)"}, std::pair{"quits", "quit with exit code 0"},
        std::pair{"refuses", "no such thing"}, std::pair{"newer", "speaks protocol 2"},
        std::pair{"nameless", "reply to describe breaks the protocol"},
        std::pair{"short", "reply to run breaks the protocol"}}) {
    behave(quirk);
    EXPECT_THAT(run(2, "test --update"), HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(files.path("pit.replay")));
  }
  behave("crashes");
  EXPECT_THAT(run(2, "test"), HasSubstr("| the last words"));
}

TEST_F(Protocol, MistakesInTheSettingsNameTheirLine) {
  for (const auto& [text, message] :
       {std::pair{"[game]\ncommand = 'python3 game.py'", "surefoot.toml:2: [game] needs a list"},
        std::pair{"[game]\ncomand = ['a']", "did you mean 'command'"},
        std::pair{"[game]\ncommand = ['no-such-program']", "'no-such-program' can't be started"},
        std::pair{"[game]\ncommand = ['false']", "exit code 1 before it connected"},
        std::pair{"[godot]\n[game]\ncommand = ['a']", "both name a game"},
        std::pair{"[godot]", "there is no"}}) {
    write("surefoot.toml", text);
    EXPECT_THAT(run(2, "test"), HasSubstr(message));
  }
}

TEST_F(Protocol, AGameThatHangsIsEndedWithItsChildren) {
  behave("hangs", 5);
  EXPECT_THAT(run(2, "test"), HasSubstr("the game hangs"));
  wait_for_the_end_of_the_hanging_game();
}

TEST_F(Protocol, NothingIsLeftAfterAnySignal) {
  behave("hangs");
  Scratch temporary;
  environment.push_back("TMPDIR=" + temporary.path());
  for (const int signal : {SIGTERM, SIGKILL}) {
    std::filesystem::remove(files.path("pids"));
    Process process(words_of("test"), folder);
    process.wait_for("the game hang", [&] { return std::filesystem::exists(files.path("pids")); });
    process.send(signal);
    EXPECT_EQ(process.wait(), 128 + signal);
    wait_for_the_end_of_the_hanging_game();
    wait_until("no temporary file", [&] { return std::filesystem::is_empty(temporary.path()); });
  }
}

}  // namespace
}  // namespace surefoot::testing
