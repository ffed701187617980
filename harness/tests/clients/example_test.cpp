// examples/pygame and examples/love, each copied to another folder.

#include <cstdlib>

#include "engines/support.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;

struct ExampleGame {
  std::string folder;
  std::string client;
  std::string level;
  std::string title;
  std::vector<std::string> command;
  /// The file with the game's rules, the statement there that starts a jump, and one that raises.
  std::string rules;
  std::string jump;
  std::string raise;
  /// The same, for the code that draws.
  std::string pictures;
  std::string paint;
};

void PrintTo(const ExampleGame& game, std::ostream* out) { *out << game.folder; }  // NOLINT

class Example : public InProject, public ::testing::WithParamInterface<ExampleGame> {
 protected:
  Example() {
    fs::copy("examples/" + game.folder, folder, fs::copy_options::recursive);
    environment.emplace_back("DISPLAY=");
    add_cue(game.pictures, game.paint, "drawn");
  }

  /// Debian's pygame is for Debian's Python, which needn't be the first on the PATH.
  std::unique_ptr<Process> open_window(const Desktop& desktop, std::vector<std::string> words) {
    std::erase(words, "DISPLAY=");
    // In a UTF-8 locale, pygame gives its window a title that xdotool can't read.
    words.insert(words.begin(), {std::string("PATH=/usr/bin:") + std::getenv("PATH"), "LC_ALL=C"});
    return std::make_unique<Process>(desktop.on_display(words), folder);
  }

  std::unique_ptr<Process> record(const Desktop& desktop) {
    return open_window(desktop, words_of("play " + game.level + " -o tests/mine.replay"));
  }

  /// Makes the game create the file `name` whenever it comes to `statement`.
  void add_cue(const std::string& file, const std::string& statement, const std::string& name) {
    const std::string open = game.folder == "love" ? "io.open" : "open";
    edit(file, statement, open + "('" + name + "', 'w'); " + statement);
  }

  /// SDL may replace its window before the first frame, and the keyboard's focus with it.
  void focus_when_drawn(const Desktop& desktop, Process& window) const {
    window.wait_for("a frame", [&] { return fs::exists(folder + "/drawn"); });
    desktop.focus(game.title);
  }

  const ExampleGame& game = GetParam();
};

TEST_P(Example, HoldsTodaysClient) {
  EXPECT_TRUE(read(game.client) == read_file("harness/clients/" + game.client))
      << "copy harness/clients/" << game.client << " to examples/" << game.folder;
}

TEST_P(Example, PassesAndConformsWithNoDisplay) {
  EXPECT_THAT(run(0, "test"), HasSubstr("3 identical"));
  run(0, "verify tests --rewind");
  run(0, "conformance . --level " + game.level);
}

TEST_P(Example, ARetuneBreaksARunAndARepairMendsIt) {
  edit(game.rules, "210", "195");
  EXPECT_THAT(run(1, "test tests/course.inputs"),
              AllOf(HasSubstr("broken"), HasSubstr("run.speed 210 -> 195")));
  run(0, "test tests/course.inputs --repair --update");
  EXPECT_THAT(run(0, "test tests/course.inputs"), HasSubstr("1 identical"));
}

TEST_P(Example, RunsWithoutSurefoot) {
  const Desktop desktop;
  edit(game.rules, game.jump, game.folder == "love" ? "os.exit(7)" : "raise SystemExit(7)");
  const auto window = open_window(desktop, game.command);
  focus_when_drawn(desktop, *window);
  desktop.xdotool({"keydown", "space"});
  EXPECT_EQ(window->wait(), 7) << window->err();
}

TEST_P(Example, ARunInTheWindowBecomesATest) {
  const Desktop desktop;
  add_cue(game.rules, game.jump, "jumped");
  // Only the window draws, so its random numbers must not come from the game's sequence.
  const std::string roll = game.folder == "love" ? "math.random(love.math.random(999)); "
                                                 : "__import__('random').random(); ";
  edit(game.pictures, game.paint, roll + game.paint);
  edit(game.rules, game.jump, "player.vx = " + roll + game.jump);
  const auto play = record(desktop);
  focus_when_drawn(desktop, *play);
  desktop.xdotool({"keydown", "d", "keydown", "space"});
  play->wait_for("a jump", [&] { return fs::exists(folder + "/jumped"); });
  desktop.xdotool({"key", "Escape"});
  EXPECT_EQ(play->wait(), 0) << play->out() << play->err();
  EXPECT_THAT(play->out(), HasSubstr("It replays bit for bit"));
  EXPECT_THAT(run(0, "script tests/mine.replay"), HasSubstr("right jump"));
  run(0, "test tests/mine.replay");
  EXPECT_THAT(run(1, "test tests/mine.replay --set jump.speed=500"), HasSubstr("vy"));
}

TEST_P(Example, AnErrorInTheWindowEndsTheRecording) {
  const Desktop desktop;
  edit(game.rules, game.jump, game.raise);
  auto play = record(desktop);
  focus_when_drawn(desktop, *play);
  desktop.xdotool({"keydown", "space"});
  EXPECT_EQ(play->wait(), 2);
  EXPECT_THAT(play->err(),
              AllOf(HasSubstr("no such thing"), HasSubstr(game.rules), HasSubstr("tick")));
}

TEST_P(Example, AnErrorInDrawingEndsTheRecording) {
  const Desktop desktop;
  edit(game.pictures, game.paint, game.raise);
  const auto play = record(desktop);
  EXPECT_EQ(play->wait(), 2);
  EXPECT_THAT(play->err(), AllOf(HasSubstr("no such thing"), HasSubstr(game.pictures)));
}

INSTANTIATE_TEST_SUITE_P(
    , Example,
    ::testing::Values(ExampleGame{.folder = "pygame",
                                  .client = "surefoot.py",
                                  .level = "levels/meadow.txt",
                                  .title = "Meadow",
                                  .command = {"python3", "main.py"},
                                  .rules = "game.py",
                                  .jump = "player.vy = -tuning[\"speed\"]",
                                  .raise = "raise KeyError('no such thing')",
                                  .pictures = "window.py",
                                  .paint = "pygame.display.flip()"},
                      ExampleGame{.folder = "love",
                                  .client = "surefoot.lua",
                                  .level = "levels/cavern.txt",
                                  .title = "Cavern",
                                  .command = {"love", "."},
                                  .rules = "game.lua",
                                  .jump = "player.vy, player.air_ticks = -tuning.jump.speed, "
                                          "tuning.jump.coyote_ticks",
                                  .raise = "error('no such thing')",
                                  .pictures = "draw.lua",
                                  .paint = "graphics.clear(0.08, 0.08, 0.15)"}),
    [](const auto& test) { return test.param.folder; });

}  // namespace
}  // namespace surefoot::testing
