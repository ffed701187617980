// Each client under each of its interpreters, with the small game in dot.py and dot.lua.

#include "engines/support.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;

class Client : public InProject, public ::testing::WithParamInterface<std::string> {
 protected:
  Client() {
    for (const char* file : {"harness/clients/surefoot.py", "harness/clients/surefoot.lua",
                             "harness/tests/clients/dot.py", "harness/tests/clients/dot.lua",
                             "examples/love/conf.lua"}) {
      fs::copy(file, folder);
    }
    write("main.lua", "require('dot')\n");
    write("level.txt", "0");
    script("30 right\n");
    use(GetParam());
    environment.emplace_back("DISPLAY=");
  }

  void use(const std::string& program, int timeout = 60) {
    const std::string game = program == "love" ? "." : program == "python3" ? "dot.py" : "dot.lua";
    write("surefoot.toml", "[game]\ncommand = ['" + program + "', '" + game +
                               "']\ntimeout = " + std::to_string(timeout) + "\n");
  }

  void script(const std::string& lines) { write("run.inputs", "level level.txt\n" + lines); }

  std::string run_with(const std::string& quirk, int exit,
                       const std::string& command = "test run.inputs --update") {
    environment.push_back("QUIRK=" + quirk);
    return run(exit, command);
  }

  [[nodiscard]] static std::string source() {
    return GetParam() == "python3" ? "dot.py" : "dot.lua";
  }
};

TEST_P(Client, Conforms) { run_with("rolls", 0, "conformance ."); }

TEST_P(Client, PassesOnLevelsTuningAndInputs) {
  write("level.txt", "130");
  script(
      "4 right\nexpect x = 120\nexpect won\nexpect pose = standing\n"
      "2 jump lift=-0.25\nexpect y = -0.5\nexpect pose = jumping\n");
  run(0, "record run.inputs -o run.replay --set run.speed=2.5 --set run.backwards=true");
  run(0, "test run.inputs --set run.speed=2.5 --set run.backwards=true");
  EXPECT_THAT(run(1, "test run.inputs"), HasSubstr("x is 138"));
}

// Python's `struct` is the reference for the bits that Lua works out.
TEST_P(Client, NumbersCrossByTheirBits) {
  for (const std::string value : {"-0.3", "5e-324", "1.7976931348623157e308"}) {
    use("python3");
    run(0, "record run.inputs -o at" + value + ".replay --set echo=" + value);
    use(GetParam());
    run(0, "verify at" + value + ".replay");
  }
  edit(source(), GetParam() == "python3" ? "-0.0" : "-1 / math.huge", "0.0");
  EXPECT_THAT(run(1, "verify at-0.3.replay"), HasSubstr("minus_zero"));
}

TEST_P(Client, RandomNumbersFollowTheSeedAndSnapshots) {
  run_with("rolls", 0, "record run.inputs --seed 18446744073709551615 -o one.replay");
  run(0, "verify one.replay --rewind");
  EXPECT_THAT(run(1, "test one.replay --seed 18446744073709551614"), HasSubstr("roll"));
}

TEST_P(Client, AnErrorGivesTheTracebackAndTheTick) {
  EXPECT_THAT(
      run_with("raises", 2),
      AllOf(HasSubstr("no such tile"), HasSubstr("tick 17"), HasSubstr(source()),
            HasSubstr("misbehave"), Not(HasSubstr("surefoot.py")), Not(HasSubstr("surefoot.lua"))));
  EXPECT_THAT(run_with("raises-in-start", 2),
              AllOf(HasSubstr("no such level"), HasSubstr(source())));
  EXPECT_THAT(run_with("raises-on-loading", 2),
              AllOf(HasSubstr("no such sprite"), HasSubstr(source())));
  EXPECT_THAT(run_with("quits", 2), HasSubstr("tick 17"));
  if (GetParam() != "python3") return;
  EXPECT_THAT(run_with("raises-in-a-thread", 2),
              AllOf(HasSubstr("ZeroDivisionError"), HasSubstr("tick 17")));
}

TEST_P(Client, TheTickCountsFromTheStartAfterARestore) {
  script("10 right\nexpect reachable won\n");
  EXPECT_THAT(run_with("raises", 2), HasSubstr("tick 17"));
}

TEST_P(Client, AHangGivesTheTracebackAndTheTick) {
  use(GetParam(), 3);
  EXPECT_THAT(run_with("hangs", 2),
              AllOf(HasSubstr("hangs"), HasSubstr("tick 17"), HasSubstr("misbehave")));
}

TEST_P(Client, ARunMayTakeLongerThanTheTimeout) {
  use(GetParam(), 3);
  script("60 right\n");
  run_with("is-slow", 0);
}

TEST_P(Client, BenchGetsTheTimeOfStepsAlone) {
  if (GetParam() == "love") GTEST_SKIP() << "conf.lua takes the clock before the game can fake it";
  run(0, "record run.inputs -o run.replay");
  // At a speed of 2, a tick takes 1/512 s.
  EXPECT_THAT(
      run_with("fakes-the-clock", 0, "bench run.replay --seconds 0.001 --benchmark_repetitions=1"),
      AllOf(HasSubstr(" 512.00 "), Not(HasSubstr("warning"))));
}

TEST_P(Client, PrintingIsHarmless) { EXPECT_THAT(run_with("prints", 0), Not(HasSubstr("é"))); }

TEST_P(Client, AFieldThatGoesWrongIsNamed) {
  EXPECT_THAT(run_with("loses-a-field", 2), AllOf(HasSubstr("'roll'"), HasSubstr("tick 17")));
  EXPECT_THAT(run_with("reports-text", 2), AllOf(HasSubstr("'roll'"), HasSubstr("tick 17")));
  EXPECT_THAT(run_with("strikes-a-pose", 2), AllOf(HasSubstr("flying"), HasSubstr("tick 17")));
  EXPECT_THAT(run_with("gains-a-field", 2), AllOf(HasSubstr("'hurt'"), HasSubstr("tick 17")));
  EXPECT_THAT(run_with("reports-nan", 1), AllOf(HasSubstr("roll"), HasSubstr("tick 17")));
}

INSTANTIATE_TEST_SUITE_P(, Client, ::testing::Values("python3", "love", "lua5.1", "lua5.4"),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::erase(name, '.');
                           return name;
                         });

using LuaClient = InProject;

TEST_F(LuaClient, SaysWhatToInstallWithoutSockets) {
  fs::copy("harness/clients/surefoot.lua", folder);
  write("surefoot.toml", "[game]\ncommand = ['lua5.4', 'surefoot.lua']\n");
  environment.emplace_back("LUA_PATH=./?.lua");
  EXPECT_THAT(run(2, "params"), HasSubstr("install LuaSocket"));
}

}  // namespace
}  // namespace surefoot::testing
