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

/// The window fills the desktop, so its pixels are the desktop's.
constexpr const char* kFirstRow = "108";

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

  /// Waits until the window's title ends so.
  void wait_for_title(Process& play, const std::string& end) {
    play.wait_for("the title ..." + end, [&] {
      return Process(desktop.on_display({"xdotool", "search", "--name", end + "$"})).wait() == 0;
    });
  }

  void wait_for_file(Process& play, const std::string& name) {
    play.wait_for(name, [&] { return fs::exists(folder.path(name)); });
  }

  /// Clicks the panel's search field and types. The first parameter found is then at `kFirstRow`.
  void find_parameter(const std::string& key) {
    desktop.xdotool({"mousemove", "1100", "47", "click", "1", "type", key});
    desktop.xdotool({"key", "Return"});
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

TEST_F(Play, ADraggedSliderIsSavedInItsFileAndTheTakeAsATest) {
  const std::string hero = folder.write("hero.toml", "# Ours.\n[jump]\nspeed = 400  # a note\n");
  Process play = start({"flat.toml", "-o", "run.replay", "--tuning", "hero.toml"});
  wait_for_title(play, "take 1");
  desktop.focus("surefoot");
  desktop.xdotool({"key", "x"});
  // S and D would steer, if typing reached the game.
  find_parameter("jump.speed");
  desktop.xdotool({"mousemove", "1130", kFirstRow, "mousedown", "1", "mousemove", "1200", kFirstRow,
                   "mousemove", "1275", kFirstRow, "mouseup", "1"});
  wait_for_title(play, "take 2, tuning changed");
  // The slider was clicked last, and the keys are still the game's.
  wait_for_journal(play, "run.replay.part", lasted_a_second);
  desktop.xdotool({"key", "space"});
  wait_for_journal(play, "run.replay.part", jumped);
  desktop.xdotool({"key", "F5"});
  wait_for_file(play, "tests/flat-1.replay");
  expect_success({"test", folder.path("tests")});
  desktop.xdotool({"mousemove", "1244", "19", "click", "1"});
  wait_for_title(play, "take 3");
  desktop.xdotool({"key", "Escape"});
  ASSERT_EQ(play.wait(), 0) << play.err();

  // The slider of a value of 400 ends at 1000.
  EXPECT_EQ(read_file(hero), "# Ours.\n[jump]\nspeed = 1000  # a note\n");
  const Replay test = read_replay(folder.path("tests/flat-1.replay"));
  EXPECT_EQ(std::ranges::min(column(test.trace, "vy")), -1000);
  EXPECT_EQ(fs::path(test.header.recipe.tuning).filename(), "hero.toml");
  ASSERT_EQ(test.header.recipe.settings.size(), 1U);
  const Replay first = read_replay(folder.path("run-take-1.replay"));
  EXPECT_EQ(first.header.setup.params.at("jump.speed"), 400);
  EXPECT_EQ(std::ranges::max(column(first.trace, "x")), 100);
  EXPECT_FALSE(fs::exists(folder.path("run-take-2.replay")));
}

TEST_F(Play, ATypedValueGoesBeyondTheSliderAndAPresetIsSavedToANewFile) {
  Process play = start({"flat.toml", "-o", "run.replay"});
  wait_for_title(play, "take 1");
  desktop.focus("surefoot");
  // Esc only closes the menu. Then its second line.
  desktop.xdotool({"mousemove", "1040", "19", "click", "1", "key", "Escape"});
  desktop.xdotool(
      {"mousemove", "1040", "19", "click", "1", "mousemove", "1040", "66", "click", "1"});
  wait_for_title(play, "tuning changed");
  find_parameter("run.max_speed");
  desktop.xdotool({"mousemove", "1180", kFirstRow, "keydown", "ctrl", "click", "1", "keyup", "ctrl",
                   "type", "2345.577"});
  // Both taps come during one slow frame.
  play.send(SIGSTOP);
  Process taps(desktop.on_display({"xdotool", "key", "--delay", "40", "BackSpace", "BackSpace"}));
  EXPECT_EQ(taps.wait(), 0);
  play.send(SIGCONT);
  desktop.xdotool({"key", "Return", "key", "F6"});
  wait_for_file(play, "tuning-1.toml");
  const std::string saved = read_file(folder.path("tuning-1.toml"));
  EXPECT_PRED_FORMAT2(IsSubstring, "preset = \"momentum\"", saved);
  EXPECT_PRED_FORMAT2(IsSubstring, "max_speed = 2345.5\n", saved);
}

TEST_F(Play, ABrokenFileIsShownAndAMendedOneIsPlayed) {
  folder.write("hero.toml", "[jump]\nspeed = 400\n");
  Process play = start({"flat.toml", "-o", "run.replay", "--tuning", "hero.toml"});
  wait_for_title(play, "take 1");
  folder.write("hero.toml", "[jump]\nspeed = fast\n");
  wait_for_title(play, "error");
  folder.write("hero.toml", "[jump]\nspeed = 333.5\n");
  folder.write("flat.toml", "spawn = [-70, 400]\n[[solid]]\nrect = [-200, 400, 400, 64]\n");
  wait_for_journal(play, "run.replay.part",
                   [](const Trace& trace) { return column(trace, "x")[0] == -70; });
  wait_for_title(play, "take 1");
  play.send(SIGTERM);

  ASSERT_EQ(play.wait(), 0) << play.err();
  EXPECT_PRED_FORMAT2(IsSubstring, "hero.toml:2", play.err());
  EXPECT_EQ(read_replay(folder.path("run.replay")).header.setup.params.at("jump.speed"), 333.5);
  expect_success({"test", folder.path("run.replay")});
}

TEST_F(Play, ATuningIsPrintedWhenTheRecordingFails) {
  Process play = start({"flat.toml", "-o", "run.replay"});
  wait_for_title(play, "take 1");
  desktop.focus("surefoot");
  find_parameter("jump.duration");
  desktop.xdotool({"mousemove", "1182", kFirstRow, "mousedown", "1", "mousemove", "1275", kFirstRow,
                   "mouseup", "1"});
  wait_for_title(play, "tuning changed");
  wait_for_journal(play, "run.replay.part", lasted_a_second);
  fs::create_directory(folder.path("run.replay"));
  desktop.xdotool({"key", "r"});

  EXPECT_EQ(play.wait(), 2);
  EXPECT_PRED_FORMAT2(IsSubstring, "run.replay: is a folder", play.err());
  // Where the slider of a number of ticks that was 0 ends.
  EXPECT_PRED_FORMAT2(IsSubstring, "--set jump.duration_ticks=100\n", play.out());
}

TEST_F(Play, AJumpMakesASound) {
  Process play(desktop.on_display({"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=sound.raw",
                                   SUREFOOT_EXECUTABLE, "play", "flat.toml"}),
               folder.path());
  const auto heard = [&] {
    return read_file(folder.path("sound.raw")).find_first_not_of('\0') != std::string::npos;
  };
  wait_for_title(play, "take 1");
  desktop.focus("surefoot");
  EXPECT_FALSE(heard());
  desktop.xdotool({"key", "space"});
  play.wait_for("a sound", heard);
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
