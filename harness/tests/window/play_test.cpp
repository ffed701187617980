// The real executable, in a real window, with real key events.

#include <gtest/gtest.h>

#include <algorithm>

#include "support/desktop.hpp"
#include "surefoot/replays/recorder.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::IsSubstring;

constexpr const char* kFlatLevel =
    "spawn = [100, 400]\n[[solid]]\nrect = [-200000, 400, 400000, 64]\n";

std::vector<double> column(const Trace& trace, std::string_view field) {
  std::vector<double> values;
  for (std::size_t tick = 0; tick < trace.rows(); ++tick) {
    values.push_back(trace.at(tick, find_column(trace.fields, field).value()));
  }
  return values;
}

bool ran_right(const Trace& trace) { return column(trace, "x").back() > 120; }
bool jumped(const Trace& trace) { return std::ranges::min(column(trace, "y")) < 399; }
bool lasted_a_second(const Trace& trace) { return trace.rows() > 60; }

void expect_success(std::vector<std::string> words) {
  words.insert(words.begin(), SUREFOOT_EXECUTABLE);
  Process command(words);
  EXPECT_EQ(command.wait(), 0) << command.out() << command.err();
}

class Play : public ::testing::Test {
 protected:
  Process start(std::vector<std::string> words) {
    words.insert(words.begin(), {SUREFOOT_EXECUTABLE, "play"});
    return Process(desktop.on_display(words), folder.path());
  }

  /// Waits until what has reached the disk meets `condition`, and returns it.
  Trace wait_for_journal(Process& play, const std::string& name, bool (*condition)(const Trace&)) {
    const Scratch aside;
    const std::string copy = aside.path("copy.replay");
    play.wait_for("the keys' effect in " + name, [&] {
      return error_from([&] { return recover_replay(folder.path(name), copy); }) == "no error" &&
             condition(read_replay(copy).trace);
    });
    return read_replay(copy).trace;
  }

  Scratch folder;
  std::string level = folder.write("flat.toml", kFlatLevel);
  Desktop desktop;
};

TEST_F(Play, ASessionOfRealKeysVerifiesAndPassesAsAGolden) {
  Process play = start({"flat.toml", "-o", "run.replay", "--set", "jump.speed=400"});
  wait_for_journal(play, "run.replay.part", lasted_a_second);
  desktop.focus("surefoot");
  desktop.xdotool({"keydown", "Right"});
  wait_for_journal(play, "run.replay.part", ran_right);
  desktop.xdotool({"keyup", "Right", "key", "--delay", "0", "space"});
  wait_for_journal(play, "run.replay.part", jumped);
  desktop.xdotool({"key", "Escape"});

  ASSERT_EQ(play.wait(), 0) << play.err();
  EXPECT_PRED_FORMAT2(IsSubstring, "Saved run.replay", play.out());
  EXPECT_FALSE(fs::exists(folder.path("run.replay.part")));
  const Replay replay = read_replay(folder.path("run.replay"));
  EXPECT_TRUE(ran_right(replay.trace));
  EXPECT_EQ(std::ranges::min(column(replay.trace, "vy")), -400);
  expect_success({"verify", folder.path("run.replay"), "--rewind"});
  expect_success({"test", folder.path()});
}

TEST_F(Play, AKilledSessionIsRecoveredAndItsJournalIsNeverOverwritten) {
  Process play = start({"flat.toml", "-o", "run.replay"});
  wait_for_journal(play, "run.replay.part", lasted_a_second);
  desktop.focus("surefoot");
  desktop.xdotool({"keydown", "d"});
  const Trace seen = wait_for_journal(play, "run.replay.part", ran_right);
  play.send(SIGKILL);
  ASSERT_EQ(play.wait(), 128 + SIGKILL);
  EXPECT_FALSE(fs::exists(folder.path("run.replay")));

  const std::string journal = read_file(folder.path("run.replay.part"));
  Process again = start({"flat.toml", "-o", "run.replay"});
  EXPECT_EQ(again.wait(), 2);
  EXPECT_PRED_FORMAT2(IsSubstring, "run.replay.part", again.err());
  EXPECT_EQ(read_file(folder.path("run.replay.part")), journal);

  expect_success({"recover", folder.path("run.replay.part"), "-o", folder.path("saved.replay")});
  expect_success({"verify", folder.path("saved.replay")});
  const Trace saved = read_replay(folder.path("saved.replay")).trace;
  ASSERT_GE(saved.rows(), seen.rows());
  EXPECT_TRUE(std::equal(seen.cells.begin(), seen.cells.end(), saved.cells.begin()));
}

TEST_F(Play, WithoutArgumentsItSavesThePlaygroundUnderAFreeNameWhenAskedToClose) {
  folder.write("play-1.replay", "an earlier run");
  folder.write("play-2.replay.part", "a crash");
  Process play = start({});
  wait_for_journal(play, "play-3.replay.part", lasted_a_second);
  play.send(SIGTERM);

  ASSERT_EQ(play.wait(), 0) << play.err();
  expect_success({"test", folder.path("play-3.replay")});
  EXPECT_EQ(read_file(folder.path("play-1.replay")), "an earlier run");
  EXPECT_EQ(read_file(folder.path("play-2.replay.part")), "a crash");
}

TEST(PlayRefuses, WithoutADisplayAndPointsToRecord) {
  for (const std::string driver : {"x11", "offscreen", "dummy"}) {
    const Scratch folder;
    Process play({"-u", "DISPLAY", "SDL_VIDEODRIVER=" + driver, SUREFOOT_EXECUTABLE, "play"},
                 folder.path());
    EXPECT_EQ(play.wait(), 2) << driver;
    EXPECT_PRED_FORMAT2(IsSubstring, "no display", play.err());
    EXPECT_PRED_FORMAT2(IsSubstring, "surefoot record", play.err());
    EXPECT_TRUE(fs::is_empty(folder.path())) << driver;
  }
}

}  // namespace
}  // namespace surefoot::testing
