#include <cmath>
#include <filesystem>

#include "cli/check_support.hpp"
#include "harness/commands/options.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFall = "level ../low.txt\n20\n";

class TestCommand : public LanderProject {
 protected:
  /// "name=verdict " for each test.
  static std::string verdicts(std::vector<std::string> words) {
    words.insert(words.begin(), "test");
    const nlohmann::json report = json_of(words);
    std::string text;
    for (const auto& test : report["tests"]) {
      text += test["name"].get<std::string>() + "=" + test["verdict"].get<std::string>() + " ";
    }
    return text;
  }

  nlohmann::json only_test() { return json_of({"test", tests})["tests"].at(0); }
};

TEST_F(TestCommand, ANewTestFailsUntilUpdateWritesItsGolden) {
  files.write("tests/a.inputs", kFall);
  EXPECT_EQ(verdicts({tests}), "a=new ");
  EXPECT_EQ(run({"test", tests, "--allow-drift"}).exit, 1);
  EXPECT_FALSE(fs::exists(tests + "/a.replay"));
  EXPECT_EQ(run({"test", tests, "--update"}).exit, 0);
  EXPECT_EQ(run({"test", tests}).out, "1 test: 1 identical\n");
  EXPECT_EQ(run({"verify", tests}).exit, 0);
}

TEST_F(TestCommand, DriftReadsLikeACompilerError) {
  record("a", "level ../low.txt\n2 lamp\n");
  retune("0.5");
  const Outcome outcome = run({"test", tests});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_EQ(outcome.out, "drifted: a (" + files.path("tests/a.inputs") + ")\n" +
                             "  first difference at tick 1, holding lamp:\n"
                             "    altitude  recorded 9.75  now 9.5  (-0.25)\n"
                             "    sink      recorded 0.25  now 0.5  (+0.25)\n"
                             "  changed: world.gravity 0.25 -> 0.5\n"
                             "  the paths end 0.75 px apart\n"
                             "  if the change is meant: lander test " +
                             files.path("tests/a.inputs") + " --update\n\n1 test: 1 drifted\n");
  EXPECT_EQ(run({"test", tests, "--allow-drift"}).exit, 0);
  EXPECT_EQ(run({"test", tests, "--update"}).exit, 0);
  EXPECT_EQ(verdicts({tests}), "a=identical ");
}

TEST_F(TestCommand, OneBitOfAParameterIsReportedOnTheFirstTickThatItChanges) {
  record("a", "level ../high.txt\nset world.gravity=0\n1000\n5 burn\n");
  const double thrust = std::nextafter(0.5, 1.0);
  const auto test =
      json_of({"test", tests, "--set", "engine.thrust=" + format_number(thrust)}).at("tests").at(0);
  EXPECT_EQ(test["first_divergence"]["tick"], 1001);
  EXPECT_EQ(test["first_divergence"]["field"], "sink");
  EXPECT_EQ(test["first_divergence"]["expected"], -0.5);
  EXPECT_EQ(test["first_divergence"]["actual"], -thrust);
  EXPECT_EQ(test["changed"].dump(), R"(["tuning"])");
}

TEST_F(TestCommand, TheGoldensOutcomeIsItsIntentAndABrokenTestIsNeverWritten) {
  const std::string golden = record("a", kFall);
  const std::string bytes = read_file(golden);
  retune("1");  // 1 + 2 + 3 + 4 = 10, and a sink of 4 is a crash.
  const Outcome crash = run({"test", tests, "--update", "--allow-drift"});
  EXPECT_EQ(crash.exit, 1);
  EXPECT_TRUE(says(crash.out, "must not die: crashed is 1 at tick 4"));
  retune("0");
  EXPECT_TRUE(says(run({"test", tests, "--update"}).out, "must finish"));
  EXPECT_EQ(read_file(golden), bytes);
}

TEST_F(TestCommand, AGoldenThatDiedDemandsNothing) {
  retune("1");
  record("a", kFall);
  retune("2");
  EXPECT_EQ(verdicts({tests}), "a=drifted ");
}

TEST_F(TestCommand, AFailedExpectationBreaksEvenTheSameBits) {
  record("it's", "level ../low.txt\n4\nexpect altitude > 8\n");
  const Outcome outcome = run({"test", tests, "--set", "legs.safe_sink=4", "--seed", "0"});
  EXPECT_TRUE(says(outcome.out, "broken: it's"));
  EXPECT_TRUE(
      says(outcome.out, ".inputs:3: 'expect altitude > 8' failed: altitude is 7.5 at tick 4"));
  EXPECT_TRUE(says(outcome.out, "lander test " + shell_word(files.path("tests/it's.inputs")) +
                                    " --set legs.safe_sink=4 --seed 0 --repair\n"));
}

TEST_F(TestCommand, AnotherLengthDrifts) {
  record("a", "level ../low.txt\n1024\n");
  for (const int ticks : {20, 512, 1023, 1025, 3000}) {
    files.write("tests/a.inputs", "level ../low.txt\n" + std::to_string(ticks));
    const auto test = only_test();
    EXPECT_EQ(test["verdict"], "drifted");
    EXPECT_EQ(test["first_divergence"]["tick"], std::min(ticks, 1024) + 1);
    EXPECT_EQ(test["changed"].dump(), R"(["inputs"])");
  }
}

TEST_F(TestCommand, UpdateRefreshesAnIdenticalGoldenOnlyIfItsSetupChanged) {
  record("a", kFall);
  EXPECT_EQ(json_of({"test", tests, "--update"})["tests"][0]["updated"], false);
  files.write("low.txt", "10.0");
  EXPECT_EQ(only_test()["verdict"], "identical");
  EXPECT_EQ(only_test()["changed"].dump(), R"(["level"])");
  EXPECT_EQ(json_of({"test", tests, "--update"})["tests"][0]["updated"], true);
  EXPECT_TRUE(only_test()["changed"].empty());
}

TEST_F(TestCommand, UpdateIsRefusedWithOverrides) {
  files.write("tests/a.inputs", kFall);
  EXPECT_EQ(run({"test", tests, "--update", "--tuning", "mars"}).exit, 2);
  EXPECT_FALSE(fs::exists(tests + "/a.replay"));
}

TEST_F(TestCommand, AReplayAloneIsATestWhereverItIsMovedInItsProject) {
  const std::string golden = record("a", "level ../low.txt\nset legs.safe_sink=5\n20\n");
  fs::remove(tests + "/a.inputs");
  fs::create_directories(tests + "/deep/er");
  fs::rename(golden, tests + "/deep/er/b.REPLAY");
  EXPECT_EQ(verdicts({tests}), "deep/er/b=identical ");
  retune("1");
  EXPECT_EQ(verdicts({tests, "--update"}), "deep/er/b=drifted ");
  EXPECT_EQ(verdicts({tests}), "deep/er/b=identical ");
  fs::remove(files.path("low.txt"));
  const Outcome outcome = run({"test", tests});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_TRUE(says(outcome.err, "b.REPLAY"));
  EXPECT_TRUE(says(outcome.err, "low.txt"));
}

TEST_F(TestCommand, AnErrorStopsNoOtherTest) {
  const std::string damaged = record("a", kFall);
  fs::resize_file(damaged, fs::file_size(damaged) - 1);
  files.write("tests/b.inputs", "level ../low.txt\n5 brun\n");
  record("c", kFall);
  EXPECT_EQ(verdicts({tests, "--update"}), "a=error b=error c=identical ");
  const Outcome outcome = run({"test", tests});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_TRUE(says(outcome.err, damaged));
  EXPECT_TRUE(says(outcome.err, "b.inputs:2"));
}

TEST_F(TestCommand, NamesFollowThePaths) {
  const std::string golden = record("a.1", kFall);
  files.write("more/b.INPUTS", kFall);
  files.write("more/fragment.inputs", "20\n");
  files.write("more/c.replay.part", "cut off");
  const std::string more = files.path("more");
  EXPECT_EQ(verdicts({files.path()}), "more/b=new tests/a.1=identical ");
  EXPECT_EQ(verdicts({golden}), "a.1=identical ");
  EXPECT_EQ(verdicts({tests + "/a.1.inputs"}), "a.1=identical ");
  const std::string root = std::filesystem::path(files.path()).generic_string();
  EXPECT_EQ(verdicts({tests + "/", more, golden}),
            root + "more/b=new " + root + "tests/a.1=identical ");
  EXPECT_EQ(verdicts({files.path(), "--filter", "*b"}), "more/b=new ");
}

TEST_F(TestCommand, FindingNoTestIsBadUsage) {
  EXPECT_EQ(run({"test", tests}).exit, 2);
  files.write("tests/fragment.inputs", "20\n");
  EXPECT_TRUE(says(run({"test", tests}).err, "no tests"));
  record("a", kFall);
  EXPECT_EQ(run({"test", tests, "--filter", "b*"}).exit, 2);
}

TEST_F(TestCommand, JsonStaysValidWhateverTheName) {
  if (!kIsPosix) GTEST_SKIP() << "Windows forbids this name";
  files.write("tests/\"\xff.inputs", kFall);
  EXPECT_EQ(verdicts({tests}), "\"\xEF\xBF\xBD=new ");
}

TEST_F(TestCommand, ResultsDontDependOnThreads) {
  for (int i = 1; i <= 20; ++i) record(std::to_string(i), "level ../low.txt\n" + std::to_string(i));
  retune("1");
  GameType game = game_type<Lander>();
  game.info.independent = true;
  const Outcome threaded = run_cli(game, {"test", tests, "-j", "64"});
  EXPECT_TRUE(says(threaded.out, "20 tests: 3 drifted, 17 broken"));
  EXPECT_EQ(threaded.out, run_cli(game, {"test", tests, "-j", "1"}).out);
}

}  // namespace
}  // namespace surefoot::testing
