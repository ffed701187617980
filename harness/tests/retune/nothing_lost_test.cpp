// No command destroys a file that it wasn't meant to replace.

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>
#include <filesystem>
#include <functional>
#include <utility>

#include "retune/support.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;

/// Lets a test act in the middle of a command, when that has read its files and starts a game.
class InterruptedGame : public PlainGame {
 public:
  static inline std::function<void()> once;

  explicit InterruptedGame(const Setup& setup) : PlainGame(setup) {
    if (once) std::exchange(once, {})();
  }
};

class NothingLost : public Retune {
 protected:
  NothingLost() { record(kTwoGaps, kTwoJumps); }

  /// `words`, followed by `file`, must be refused.
  static void expect_kept(Words words, const std::string& file) {
    const std::string before = read_file(file);
    words.push_back(file);
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.exit, 2) << words.front() << " " << file;
    EXPECT_TRUE(read_file(file) == before) << words.front() << " " << file;
  }

  std::string level = files.path("level.toml");
  Words fit{"fit", "--want", "jump_height=64", "--vary", "jump.speed", "-o"};
};

TEST_F(NothingLost, NoOutputReplacesASourceOfAnotherKind) {
  const std::string other_script = files.write("other/a.inputs", "5\n");
  const std::string other_tuning = files.write("other/a.toml", "jump.speed = 300\n");
  const std::string other_replay = files.write("other/a.bin", read_file(golden));
  if (!kIsPosix) GTEST_SKIP() << "the rest needs links";
  fs::create_symlink(other_script, files.path("link.svg"));
  const Words sources{other_script,
                      other_tuning,
                      other_replay,
                      files.path("link.svg"),
                      files.write("other/level.toml", kTwoGaps),
                      files.write("other/surefoot.toml", ""),
                      files.write("other/a.TSX", "x"),
                      files.write("other/a.ldtkl", "x"),
                      files.write("other/map.json", "{}"),
                      files.write("other/map.xml", "<?xml version='1.0'?>\n<map width='1'/>")};
  const std::vector<std::pair<Words, std::string>> commands{
      {{"record", script, "-o"}, other_replay},
      {{"recover", golden, "-o"}, other_replay},
      {{"repair", golden, "-o"}, other_replay},
      {{"solve", level, "-o"}, other_replay},
      {{"script", golden, "-o"}, "scripts"},
      {fit, other_tuning},
      {{"render", golden, "-o"}, ""},
      {{"level", level, "--svg"}, ""},
      {{"feel", "--svg"}, ""},
      {{"sweep", tests, "--vary", "jump.speed=420", "--svg"}, ""},
      {{"test", tests, "--junit"}, ""},
      {{"test", tests, "--markdown"}, ""},
      {{"verify", tests, "--html"}, ""}};
  for (const auto& [words, own_kind] : commands) {
    for (const std::string& source : sources) {
      const bool is_script = fs::equivalent(source, other_script);
      if (source != own_kind && !(is_script && own_kind == "scripts")) expect_kept(words, source);
    }
  }
}

TEST_F(NothingLost, AnOutputReplacesAnEarlierOne) {
  for (Words words : {Words{"record", script, "-o"},
                      {"script", golden, "-o"},
                      {"feel", "--svg"},
                      {"test", tests, "--junit"},
                      {"test", tests, "--markdown"},
                      {"test", tests, "--html"},
                      fit}) {
    words.push_back(files.path(words == fit ? "out.toml" : "out"));
    EXPECT_EQ(run(words).exit, 0) << words.front();
    EXPECT_EQ(run(words).exit, 0) << words.front();
    fs::remove(words.back());
  }
  EXPECT_EQ(run({"record", script, "-o", golden}).exit, 0);
}

TEST_F(NothingLost, NoOutputReplacesWhatIsReadByAnyName) {
  // Neither its name nor its start shows what it is.
  const std::string tileset = files.write(
      "tiles.svg", "<!--" + std::string(2000, ' ') +
                       "--><tileset name='t' tilewidth='16' tileheight='16' tilecount='1'/>");
  const std::string map = files.write(
      "map.tmx",
      "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
      "<tileset firstgid='1' source='tiles.svg'/>"
      "<layer name='Ground' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
  const std::string on_map = files.write("tests/map.inputs", "level ../map.tmx\nspawn 8,0\n5\n");
  ASSERT_EQ(run({"test", tests, "--update"}).exit, 0);
  if (!kIsPosix) GTEST_SKIP() << "the rest needs links";
  fs::create_symlink(tileset, files.path("link"));
  for (const std::string& name : {tileset, files.path("link"), tests + "/../tiles.svg"}) {
    expect_kept({"level", map, "--svg"}, name);
    expect_kept({"record", on_map, "-o"}, name);
    expect_kept({"test", tests, "--html"}, name);
    expect_kept({"script", tests + "/map.replay", "-o"}, name);
  }
  expect_kept({"sweep", tests, "--vary", "jump.speed=420", "--svg"}, tileset);
  expect_kept({"repair", golden, "-o"}, golden);
  expect_kept({"repair", script, "-o"}, golden);
}

TEST_F(NothingLost, TwoReportsCannotShareAFileThatIsNotThereYet) {
  if (!kIsPosix) GTEST_SKIP() << "the rest needs links";
  fs::create_symlink("report", files.path("link"));
  const Outcome outcome =
      run({"test", tests, "--junit", files.path("link"), "--html", tests + "/../report"});
  EXPECT_TRUE(says(outcome.err, "is named by both --junit and --html"));
  EXPECT_FALSE(fs::exists(files.path("report")));
}

TEST_F(NothingLost, ScriptQuotesTheExpectationsThatItDrops) {
  const Outcome outcome = run({"script", golden, "-o", script});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_TRUE(says(outcome.err, "run.inputs:7: dropped 'expect x > 500'"));
  EXPECT_EQ(run({"script", golden, "-o", script}).err, "");
}

TEST_F(NothingLost, AScriptEditedDuringARepairStaysAndSoDoesItsGolden) {
  const std::string before = read_file(golden);
  const std::string edited = std::string(kTwoJumps) + "# Saved meanwhile.\n";
  retune("jump.speed = 385");
  InterruptedGame::once = [&] { files.write("tests/run.inputs", edited); };
  const Outcome outcome = run<InterruptedGame>({"test", tests, "--repair", "--update"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_TRUE(says(outcome.err, "run.inputs: has changed since it was read"));
  EXPECT_EQ(read_file(script), edited);
  EXPECT_TRUE(read_file(golden) == before);
}

TEST_F(NothingLost, AGoldenReplacedDuringAnUpdateStays) {
  ASSERT_EQ(run({"record", script, "--set", "jump.speed=422", "-o", output}).exit, 0);
  const std::string theirs = read_file(output);
  retune("jump.speed = 421");
  InterruptedGame::once = [&] { write_file(golden, theirs); };
  EXPECT_EQ(run<InterruptedGame>({"test", tests, "--update"}).exit, 2);
  EXPECT_TRUE(read_file(golden) == theirs);
}

TEST_F(NothingLost, AnotherRunsUpdateIsNeitherAnErrorNorNondeterminism) {
  for (const bool is_new : {false, true}) {
    retune(is_new ? "jump.speed = 422" : "jump.speed = 421");
    if (is_new) fs::remove(golden);
    InterruptedGame::once = [&] { EXPECT_EQ(run({"test", tests, "--update"}).exit, 0); };
    EXPECT_EQ(run<InterruptedGame>({"test", tests, "--update"}).out, "1 test: 1 identical\n");
  }
}

#ifndef _WIN32
TEST_F(NothingLost, AFullDiskLeavesBothTheScriptAndItsGolden) {
  constexpr std::size_t kRoom = 8192;
  const std::string before = read_file(golden);
  ASSERT_LT(before.size(), kRoom / 2);
  // Just too long, so that only its last, buffered bytes fail.
  const std::string text = std::string(kTwoJumps) + std::string(kRoom, '#') + "\n";
  files.write("tests/run.inputs", text);
  retune("jump.speed = 385");

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{kRoom, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Outcome outcome = run({"test", tests, "--repair", "--update"});
  setrlimit(RLIMIT_FSIZE, &usual);
  static_cast<void>(std::signal(SIGXFSZ, handler));

  EXPECT_TRUE(says(outcome.err, "run.inputs: can't be written"));
  EXPECT_TRUE(read_file(script) == text);
  EXPECT_TRUE(read_file(golden) == before);
  EXPECT_EQ(std::distance(fs::directory_iterator(tests), {}), 2);
}
#endif

TEST_F(Retune, AProjectsTableForALevelThatIsNotThereGetsAWarning) {
  record(kTwoGaps, kTwoJumps);
  files.write("surefoot.toml",
              "tuning = 'tuning.toml'\n[level.'level.toml']\n[level.'levle.toml']\n");
  const std::string err = run({"test", tests}).err;
  EXPECT_TRUE(says(err, "surefoot.toml:3: there is no level 'levle.toml'"));
  EXPECT_FALSE(says(err, "surefoot.toml:2"));
}

}  // namespace
}  // namespace surefoot::testing
