// What looks like a test is run or named, never passed over in silence.

#include <filesystem>

#include "cli/check_support.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr const char* kFall = "level ../low.txt\n20\n";

class Discovery : public LanderProject {
 protected:
  Discovery() { record("a", kFall); }

  /// Each command that searches the tests, followed by `words`.
  [[nodiscard]] std::vector<Words> searches(const Words& words = {}) const {
    std::vector<Words> all{{"test", tests},
                           {"test", tests, "--list"},
                           {"test", tests, "--shard", "2/2"},
                           {"sweep", tests, "--vary", "legs.safe_sink=3,4"}};
    for (Words& command : all) command.insert(command.end(), words.begin(), words.end());
    return all;
  }
};

TEST_F(Discovery, ADamagedScriptIsAnErrorWithOrWithoutItsGolden) {
  const std::string golden = read_file(tests + "/a.replay");
  for (const char* text : {"levle ../low.txt\n20\n", "", "# All gone.\n", "20\nexpcet landed\n",
                           "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n"}) {
    files.write("tests/a.inputs", text);
    files.write("tests/b.inputs", text);
    const auto report = json_of({"test", tests, "--update", "--allow-drift"});
    ASSERT_EQ(report["tests"].size(), 2U) << text;
    for (const auto& test : report["tests"]) EXPECT_EQ(test["verdict"], "error") << text;
    EXPECT_EQ(read_file(tests + "/a.replay"), golden);
    EXPECT_EQ(run({"test", tests, "--list"}).out,
              files.path("tests/a.inputs") + "\n" + files.path("tests/b.inputs") + "\n");
  }
}

TEST_F(Discovery, AScriptWithoutALevelIsCheckedOnItsGoldensLevel) {
  // From the default level's 100 px it would still be in the air.
  files.write("tests/a.inputs", "20\nexpect landed\n");
  const Outcome outcome = run({"test", tests});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_TRUE(says(outcome.err, "a.inputs: has no 'level' line"));
  files.write("tests/a.inputs", "20\nexpect crashed\n");
  EXPECT_TRUE(says(run({"test", tests}).out, "1 broken"));
  files.write("tests/a.inputs", "21\n");
  EXPECT_TRUE(says(run({"test", tests}).out, "1 drifted"));
}

TEST_F(Discovery, InputForRecordIsNoTestUntilItExpectsSomething) {
  files.write("tests/b.inputs", "# By hand.\nSet world.gravity=1\nseed: 3\n20 burn\n");
  const Outcome outcome = run({"test", tests});
  EXPECT_EQ(outcome.out + outcome.err, "1 test: 1 identical\n");
  files.write("tests/b.inputs", "20 burn\nexpect landed\n");
  EXPECT_EQ(run({"test", tests}).exit, 2);
  EXPECT_TRUE(says(run({"test", tests}).err, "b.inputs: has no 'level' line"));
}

TEST_F(Discovery, EveryFilterAndEveryFolderMustMatch) {
  files.write("none/notes.txt", "");
  for (const Words& words : searches({"--filter", "a", "--filter", "stiars"})) {
    EXPECT_EQ(run(words).exit, 2);
    EXPECT_TRUE(says(run(words).err, "no tests match 'stiars'"));
  }
  std::vector<Words> commands = searches({files.path("none")});
  commands.push_back({"verify", tests, files.path("none")});
  for (const Words& words : commands) {
    EXPECT_EQ(run(words).exit, 2);
    EXPECT_TRUE(says(run(words).err, files.path("none") + ": no "));
  }
  EXPECT_EQ(run({"test", files.path(), tests, "--filter", "*a", "--filter", "*"}).exit, 0);
}

TEST_F(Discovery, ALinkToAFolderIsNamedUnlessThatIsSearchedAnyway) {
  files.write("real/b.inputs", kFall);
  if (!kIsPosix) GTEST_SKIP() << "the rest needs links";
  fs::create_directory_symlink("../real", tests + "/shared");
  fs::create_directory_symlink("../gone", tests + "/dangling");
  fs::create_directory_symlink(".", tests + "/circle");
  std::vector<Words> commands = searches();
  commands.push_back({"verify", tests});
  for (const Words& words : commands) {
    const std::string err = run(words).err;
    EXPECT_TRUE(says(err, "shared: skipped"));
    EXPECT_TRUE(says(err, "dangling: skipped"));
    EXPECT_FALSE(says(err, "circle"));
  }
  EXPECT_TRUE(says(run({"test", tests + "/shared"}).out, "1 new"));
}

TEST_F(Discovery, HiddenFilesAndFoldersCountOnlyWhenNamed) {
  files.write("tests/._a.inputs", "Mac OS X");
  files.write("tests/._a.replay", "Mac OS X");
  files.write("tests/.trash/b.inputs", "level ../../low.txt\n20\n");
  for (const char* command : {"test", "verify"}) {
    const Outcome outcome = run({command, tests});
    EXPECT_EQ(outcome.exit, 0);
    EXPECT_EQ(outcome.err, "");
  }
  EXPECT_TRUE(says(run({"test", tests + "/.trash"}).out, "1 new"));
  EXPECT_EQ(run({"verify", tests + "/._a.replay"}).exit, 2);
}

TEST_F(Discovery, NamesThatDifferOnlyInLetterCaseGetAWarning) {
  if (fs::exists(tests + "/A.inputs")) GTEST_SKIP() << "This file system ignores letter case.";
  record("A", kFall);
  for (const char* command : {"test", "verify"}) {
    EXPECT_EQ(run({command, tests}).exit, 0);
    EXPECT_TRUE(says(run({command, tests}).err, "only in letter case"));
  }
  fs::remove(tests + "/A.inputs");
  EXPECT_TRUE(says(run({"test", tests}).err, "only in letter case"));
}

TEST_F(Discovery, AnEmptyTableMustBeOneOfTheGames) {
  for (const char* table : {"[wrold]", "wrold = {}", "[world.gravity]", "[world.more]"}) {
    files.write("tuning.toml", table);
    EXPECT_TRUE(says(run({"test", tests}).err, "tuning.toml:1: unknown table")) << table;
  }
  files.write("tuning.toml", "legs = {}\n[World]\n");
  EXPECT_EQ(run({"test", tests}).exit, 0);
  files.write("surefoot.toml", "[rolse]\n");
  EXPECT_TRUE(says(run({"test", tests}).err, "did you mean 'roles'?"));
}

}  // namespace
}  // namespace surefoot::testing
