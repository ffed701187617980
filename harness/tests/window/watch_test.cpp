// The real executable, in a real window. Its title tells the playhead and the verdict.

#include <gtest/gtest.h>

#include <algorithm>

#include "support/desktop.hpp"
#include "surefoot/replays/recorder.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::testing {
namespace {

/// Places in the window as it opens.
struct Pixel {
  int x;
  int y;
};

constexpr Pixel kTopSpeedLow{1112, 152};
constexpr Pixel kTimelineMiddle{654, 690};

class Watch : public ::testing::Test {
 protected:
  explicit Watch(const std::string& screen = "1280x720") : desktop(screen) {
    folder.write("flat.toml",
                 "spawn = [100, 400]\n[[solid]]\nrect = [-200000, 400, 400000, 64]\n"
                 "[[goal]]\nrect = [900, 0, 50, 400]\n");
    record("run", "20\n280 right\n");
  }

  void run(std::vector<std::string> words) const {
    words.insert(words.begin(), SUREFOOT_EXECUTABLE);
    Process command(words, folder.path());
    EXPECT_EQ(command.wait(), 0) << command.out() << command.err();
  }

  void record(const std::string& name, const std::string& inputs) {
    folder.write(name + ".inputs", "level flat.toml\n" + inputs);
    run({"record", name + ".inputs", "-o", name + ".replay"});
  }

  void open(std::vector<std::string> words, const std::string& variable = "SUREFOOT_SCALE=") {
    words.insert(words.begin(),
                 {"GDK_SCALE=", "QT_SCALE_FACTOR=", variable, SUREFOOT_EXECUTABLE, "watch"});
    watch_.emplace(desktop.on_display(words), folder.path());
    await("tick 0: ");
    desktop.focus("surefoot");
  }

  Process& watch() { return watch_.value(); }

  /// Waits for a title that has this regular expression.
  void await(const std::string& title) {
    watch().wait_for("the title '" + title + "'", [&] {
      return Process(desktop.on_display({"xdotool", "search", "--name", title})).wait() == 0;
    });
  }

  void point_at(Pixel place) const {
    desktop.xdotool({"search", "--name", "surefoot", "mousemove", "--window", "%1",
                     std::to_string(place.x), std::to_string(place.y)});
  }

  /// SDL doesn't notice a pointer that is warped while a button is held.
  void drag_right(int pixels) const {
    desktop.xdotool({"mousemove_relative", std::to_string(pixels), "0"});
  }

  [[nodiscard]] std::string geometry() const {
    Process tool(
        desktop.on_display({"xdotool", "search", "--name", "surefoot", "getwindowgeometry"}));
    tool.wait();
    return tool.out();
  }

  void quit() {
    desktop.xdotool({"key", "Escape"});
    EXPECT_EQ(watch().wait(), 0) << watch().err();
  }

  Scratch folder;
  Desktop desktop;

 private:
  std::optional<Process> watch_;
};

TEST_F(Watch, ASliderChangesTheVerdictWhileItIsHeld) {
  std::filesystem::remove(folder.path("flat.toml"));
  open({"run.replay"});
  await("identical");
  point_at(kTopSpeedLow);
  desktop.xdotool({"mousedown", "1"});
  await("broken");
  drag_right(110);
  await("drifted");
  desktop.xdotool({"mouseup", "1", "key", "r"});
  await("identical");
  quit();
}

TEST_F(Watch, ATuningIsSavedByItsKeyAndOneThatIsNotIsPrinted) {
  const std::string hero = folder.write("hero.toml", "[jump]\nspeed = 400  # a note\n");
  open({"run.replay", "--tuning", "hero.toml", "--set", "jump.speed=410"});
  desktop.xdotool({"key", "F6"});
  point_at(kTopSpeedLow);
  desktop.xdotool({"click", "1"});
  await("broken");
  quit();
  EXPECT_EQ(read_file(hero), "[jump]\nspeed = 410  # a note\n");
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "jump.speed 400 -> 410", watch().out());
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "--set run.max_speed=", watch().out());
}

TEST_F(Watch, SeeksInAnHourByKeysAndOnTheTimeline) {
  record("hour", "200000\n16000 left\n");
  record("ghost", "123455\n1 jump\n");
  open({"hour.replay", "ghost.replay"});
  desktop.xdotool({"key", "End", "Left", "Left", "Right"});
  await("tick 215999: identical");
  desktop.xdotool({"key", "d"});
  await("tick 123456: ");
  desktop.xdotool({"key", "Prior"});
  await("tick 123396: ");

  point_at(kTimelineMiddle);
  desktop.xdotool({"mousedown", "1"});
  await("tick 10[0-9]{4}: ");
  drag_right(400);
  await("tick 216000: ");
  desktop.xdotool({"mouseup", "1"});
  quit();
}

TEST_F(Watch, PlaysToTheEnd) {
  open({"run.replay"});
  desktop.xdotool({"key", "Up", "Up", "Up", "Up", "space"});
  await("tick 300: identical");
  quit();
}

TEST_F(Watch, TakingOverSavesANewReplayThatVerifies) {
  // The name that a take would get, were it free.
  std::filesystem::rename(folder.path("run.replay"), folder.path("play-1.replay"));
  const std::string watched = read_file(folder.path("play-1.replay"));
  open({"play-1.replay", "--set", "jump.speed=400"});
  desktop.xdotool({"key", "Next"});
  await("tick 60: ");
  desktop.xdotool({"key", "t"});

  const Scratch aside;
  const auto await_journal = [&](const std::string& what, auto condition) {
    watch().wait_for(what, [&] {
      const auto recover = [&] {
        return recover_replay(folder.path("play-2.replay.part"), aside.path("copy"));
      };
      return error_from(recover) == "no error" && condition(read_replay(aside.path("copy")).inputs);
    });
  };
  await_journal("live play", [](const std::vector<Input>& inputs) { return inputs.size() > 60; });
  desktop.xdotool({"keydown", "Left"});
  await_journal("the key", [](const std::vector<Input>& inputs) { return inputs.back().held(0); });
  desktop.xdotool({"keyup", "Left", "key", "Escape"});

  // Back at the playhead, with the take as a ghost that leaves the run on the next tick.
  await("play-1.replay, tick 60: ");
  desktop.xdotool({"key", "d"});
  await("tick 61: ");
  quit();

  EXPECT_EQ(read_file(folder.path("play-1.replay")), watched);
  const Replay take = read_replay(folder.path("play-2.replay"));
  const Replay original = read_replay(folder.path("play-1.replay"));
  EXPECT_TRUE(
      std::equal(original.inputs.begin(), original.inputs.begin() + 60, take.inputs.begin()));
  EXPECT_EQ(take.header.setup.params.at("jump.speed"), 400);
  run({"verify", "play-2.replay", "--rewind"});
  run({"test", "play-2.replay"});
}

class WatchOnALargeScreen : public Watch {
 protected:
  WatchOnALargeScreen() : Watch("2000x1200") {}
};

TEST_F(WatchOnALargeScreen, TheWindowAndTheMouseFollowXftDpi) {
  ASSERT_EQ(Process(desktop.on_display({"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                                        "RESOURCE_MANAGER", "Xft.dpi:\t144\n"}))
                .wait(),
            0);
  open({"run.replay"});
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "1920x1080", geometry());
  await("identical");
  point_at({kTopSpeedLow.x * 3 / 2, kTopSpeedLow.y * 3 / 2});
  desktop.xdotool({"click", "1"});
  await("broken");
  quit();
}

TEST_F(Watch, AChosenScaleIsCheckedAndNeverOutgrowsTheScreen) {
  open({"run.replay"}, "SUREFOOT_SCALE=0.75");
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "960x540", geometry());
  quit();
  open({"run.replay"}, "SUREFOOT_SCALE=3");
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "1280x720", geometry());
  quit();

  Process refused(
      desktop.on_display({"SUREFOOT_SCALE=200", SUREFOOT_EXECUTABLE, "watch", "run.replay"}),
      folder.path());
  EXPECT_EQ(refused.wait(), 2);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "SUREFOOT_SCALE: must be from 0.5 to 8",
                      refused.err());
}

/// The longest row of bright pixels in the file's name, at the top left.
int longest_stroke(const std::string& screenshot) {
  constexpr std::size_t kWidth = 1280;
  const std::string_view pixels =
      std::string_view{screenshot}.substr(screenshot.size() - 4 * kWidth * 720);
  int longest = 0;
  for (std::size_t y = 8; y < 32; ++y) {
    int length = 0;
    for (std::size_t x = 8; x < 40; ++x) {
      length = static_cast<unsigned char>(pixels[4 * (y * kWidth + x)]) > 100 ? length + 1 : 0;
      longest = std::max(longest, length);
    }
  }
  return longest;
}

TEST_F(Watch, ANameInChineseIsDrawnAndNotReplacedByQuestionMarks) {
  record("三三三", "20\n");
  open({"三三三.replay"});
  watch().wait_for("a long stroke", [&] { return longest_stroke(desktop.screenshot()) >= 11; });
  quit();
}

}  // namespace
}  // namespace surefoot::testing
