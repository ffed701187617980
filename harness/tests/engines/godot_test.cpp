// examples/godot in a real engine. Each test pays for an import, so it checks one subject whole.
// Goldens are recorded here, since the engine's version moves.

#include <cstdlib>
#include <map>

#include "engines/support.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;

class Godot : public InProject {
 protected:
  void SetUp() override {
    const char* engine = std::getenv("GODOT");
    if (engine == nullptr || *engine == '\0') {
      ASSERT_EQ(std::getenv("SUREFOOT_REQUIRE_GODOT"), nullptr) << "there is no engine";
      GTEST_SKIP() << "export GODOT=$(scripts/godot)";
    }
    folder = files.path("my game");
    fs::copy("examples/godot", folder, fs::copy_options::recursive);
    environment.push_back("SUREFOOT_CACHE=" + files.path("cache"));
  }

  [[nodiscard]] std::map<std::string, std::string> every_file() const {
    std::map<std::string, std::string> texts;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) texts[fs::relative(entry, folder)] = read_file(entry);
    }
    return texts;
  }

  void on_jump(const std::string& statement) {
    write("player/player.gd", player_);
    edit("player/player.gd", "\t\tcoyote_ticks_left = 0\n",
         "\t\tcoyote_ticks_left = 0\n\t\t" + statement + "\n");
  }

 private:
  std::string player_ = read_file("examples/godot/player/player.gd");
};

TEST_F(Godot, InitGivesAPassingTestAndChangesNoFileOfTheGame) {
  fs::remove(folder + "/surefoot.toml");
  fs::remove_all(folder + "/tests");
  const auto before = every_file();
  const std::string said = run(0, "init --godot .");
  for (const char* guess : {"player = \"Player\"", "right = \"move_right\"", "jump = \"jump\"",
                            "KillZone", "Flag", "level = \"res://levels/one.tscn\""}) {
    EXPECT_THAT(said, HasSubstr(guess));
    EXPECT_THAT(read("surefoot.toml"), HasSubstr(guess));
  }
  EXPECT_THAT(run(0, "test"), HasSubstr("1 identical"));
  EXPECT_THAT(run(1, "test --set player.jump_velocity=0 --allow-drift"), HasSubstr("1 broken"));
  EXPECT_THAT(run(1, "test --set player.speed=0 --allow-drift"), HasSubstr("1 broken"));
  EXPECT_THAT(run(2, "init --godot ."), HasSubstr("surefoot.toml: already exists"));
  EXPECT_THAT(read(".github/workflows/movement.yml"), Not(HasSubstr("@version@")));

  auto after = every_file();
  for (const char* name : {"surefoot.toml", "tests/first-steps.inputs", "tests/first-steps.replay",
                           ".github/workflows/movement.yml"}) {
    EXPECT_EQ(after.erase(name), 1U) << name;
  }
  EXPECT_TRUE(after == before);
}

TEST_F(Godot, InitDoesNotTakeOneOfSeveralPickupsForTheFinish) {
  fs::remove(folder + "/surefoot.toml");
  fs::rename(folder + "/parts/coin.tscn", folder + "/parts/heart.tscn");
  edit("levels/one.tscn", "coin.tscn", "heart.tscn");
  for (int copy = 0; copy < 2; ++copy) edit("levels/one.tscn", "name=\"Coin", "name=\"Heart");
  edit("progress.gd", "const PAUSE", "signal level_completed\nconst PAUSE");
  edit("parts/coin.gd", "\tqueue_free()",
       "\tqueue_free()\n\tif Progress.coins == 2:\n\t\tProgress.level_completed.emit()");
  run(0, "init --godot . --level levels/one.tscn");
  EXPECT_THAT(read("surefoot.toml"), HasSubstr("signal Progress:level_completed"));
  EXPECT_THAT(read("surefoot.toml"), Not(HasSubstr("Heart")));
}

TEST_F(Godot, AnArchivedReplayVerifiesOnItsOwnVersionOfTheEngineAndWorksOnAny) {
  folder = fs::absolute("replays/archive/0.2.0/games/godot");
  const std::string tested = run(0, "test --allow-drift");
  Process verify(words_of("verify tests"), folder);
  EXPECT_TRUE(verify.wait() == 0 || verify.err().find("from Godot 4.6.3") != std::string::npos)
      << verify.out() << tested;
}

TEST_F(Godot, TheExamplesTestsHoldInAnyOrder) {
  run(0, "test --update");
  EXPECT_EQ(run(0, "test -j 1"), "5 tests: 5 identical\n");
  EXPECT_THAT(run(0, "test tests/too-late.inputs tests/gap.inputs -j 2"), HasSubstr("2 identical"));
  edit("parts/coin.gd", "+= 1", "+= 2");
  EXPECT_THAT(run(1, "test -j 1 --allow-drift"), HasSubstr("'expect progress.coins = 1' failed"));
  // It would warn if the driver had no clock, or if timed ticks ended in another state.
  EXPECT_THAT(run(0, "bench tests/gap.replay --seconds 0.001 --benchmark_repetitions=1"),
              Not(HasSubstr("warning")));
}

TEST_F(Godot, ASettingGivesTheBitsOfTheSameEdit) {
  run(0, "test --update --filter *gap --filter *ferry");
  run(0, "record tests/gap.inputs -o set.replay --set player.SPEED=201.3");
  run(0, "record tests/ferry.inputs -o scene.replay --set player.jump_velocity=-470.1");
  edit("player/player.gd", "200.0", "201.3");
  run(0, "record tests/gap.inputs -o edit.replay");
  run(0, "diff set.replay edit.replay");
  EXPECT_THAT(run(1, "test tests/gap.inputs"), HasSubstr("changed: player.speed 200 -> 201.3"));
  EXPECT_THAT(run(0, "verify tests/gap.replay"), Not(HasSubstr("warning")));

  edit("player/player.gd", "201.3", "200.0");
  edit("levels/two.tscn", "-460.0", "-470.1");
  run(0, "record tests/ferry.inputs -o edit.replay");
  run(0, "diff scene.replay edit.replay");
  const std::string report = run(1, "test tests/ferry.inputs");
  EXPECT_THAT(report, HasSubstr("changed: player.jump_velocity -460 -> -470.1"));
  EXPECT_THAT(report, Not(HasSubstr("changed: the level")));

  write("levels/one.tscn",
        read("levels/one.tscn") + "\n[node name=\"A\" type=\"Node\" parent=\".\"]\n");
  EXPECT_THAT(run(0, "verify tests/gap.replay"), HasSubstr("its scene has changed"));
}

TEST_F(Godot, ASearchFindsAWayThatACompoundRuleCounts) {
  edit("surefoot.toml", R"("entered Flag")",
       R"x("x > 410 and (on_floor or vy > player.speed) and not y > 370")x");
  write("tests/far.inputs",
        "level res://levels/one.tscn\nspawn 250,360\nexpect unreachable finished\n");
  const std::string said = run(1, "test tests/far.inputs --budget 40000");
  EXPECT_THAT(said, HasSubstr("it comes true at tick"));
  EXPECT_THAT(said, HasSubstr("move_right jump"));
  edit("surefoot.toml", "finished =", "# finished =");
  EXPECT_THAT(run(2, "explore levels/one.tscn"), HasSubstr("give `finished` a rule"));
}

TEST_F(Godot, ARetuneIsRepairedAndDrawn) {
  write("tests/hop.inputs",
        "level res://levels/one.tscn\nspawn 250,360\n18 move_right\n50 move_right jump\n"
        "expect on_floor\nexpect x > 410\nexpect never dead\n");
  run(0, "test tests/hop.inputs --update");
  edit("player/player.gd", "-400.0", "-300.0");
  EXPECT_THAT(run(0, "test tests/hop.inputs --repair --update --html report.html"),
              HasSubstr("1 repaired"));
  EXPECT_THAT(run(0, "test tests/hop.inputs"), HasSubstr("1 identical"));
  EXPECT_THAT(run(0, "level levels/two.tscn"), HasSubstr("728,216,24,64"));
  run(0, "render tests/hop.replay -o hop.svg");
  EXPECT_THAT(read("hop.svg"), HasSubstr("hazard"));
}

// From rest, 200 px/s takes 10 ticks at 1200 px/s². A jump of 400 px/s loses 20 on each tick.
TEST_F(Godot, FeelMeasuresWhatArithmeticGives) {
  const std::string feel = run(0, "feel");
  for (const char* line :
       {"top_speed +px/s +200\n", "ticks_to_top_speed +ticks +10\n", "apex_ticks +ticks +20\n",
        "jump_height +px +70", "coyote_ticks +ticks +6\n"}) {
    EXPECT_THAT(feel, ::testing::ContainsRegex(line));
  }
  const auto before = every_file();
  EXPECT_THAT(run(0, "fit --want top_speed=150 --vary player.speed"),
              HasSubstr("player/player.gd:4\n  - const SPEED: float = 200.0\n"
                        "  + const SPEED: float = 150.0\n"));
  EXPECT_TRUE(every_file() == before);
}

TEST_F(Godot, ChanceAndTheClockAreTamedAndTheRestIsNamed) {
  on_jump(
      "randomize(); velocity.x += randf() + RandomNumberGenerator.new().randf() + "
      "Time.get_ticks_usec() % 7 * 0.1");
  run(0, "record tests/gap.inputs -o a.replay");
  run(0, "verify a.replay --rewind");
  run(0, "record tests/gap.inputs -o b.replay --seed 1");
  run(1, "diff a.replay b.replay");

  on_jump("velocity.x -= OS.get_process_id() % 1000 * 0.01");
  const std::string report = run(1, "test tests/gap.inputs --update");
  EXPECT_THAT(report, HasSubstr("isn't deterministic"));
  EXPECT_THAT(report, ::testing::ContainsRegex("the first to differ is [^\n]*Player"));
  EXPECT_FALSE(fs::exists(folder + "/tests/gap.replay"));
}

TEST_F(Godot, ABrokenGameGivesTheCause) {
  const std::string settings = read("surefoot.toml");
  write("surefoot.toml", settings + "timeout = 10\n");
  for (const auto& [statement, cause] :
       {std::pair{"var = (", "Parse Error"}, std::pair{"get_tree().quit()", "the game quit"},
        std::pair{"OS.kill(OS.get_process_id())", "the game crashed"},
        std::pair{"while true: OS.delay_msec(100)", "the game hangs"}}) {
    on_jump(statement);
    EXPECT_THAT(run(2, "test tests/gap.inputs"), HasSubstr(cause));
  }
  on_jump("push_error(\"harmless\")");
  EXPECT_THAT(run(0, "test tests/gap.inputs --update"), Not(HasSubstr("warning")));
  on_jump("get_node_or_null(\"Gone\").hide()");
  EXPECT_THAT(run(0, "test tests/gap.inputs"),
              HasSubstr("warning: the game printed: SCRIPT ERROR"));
  // No scene names this script, so only the engine's log tells that it failed.
  on_jump("pass");
  write("late.gd", "var = (");
  write("player/player.gd",
        read("player/player.gd") + "func _ready() -> void:\n\tload(\"res://late.gd\")\n");
  EXPECT_THAT(run(2, "test tests/gap.inputs"), HasSubstr("late.gd"));
  on_jump("pass");
  for (const auto& [from, to, cause] :
       {std::tuple{"\"Player\"", "\"Hero\"", "surefoot.toml:3: no player"},
        std::tuple{"KillZone", "KilZone", "surefoot.toml:4"},
        std::tuple{"entered Flag", "touches Flag", "isn't a rule"}}) {
    write("surefoot.toml", settings);
    edit("surefoot.toml", from, to);
    EXPECT_THAT(run(2, "test tests/gap.inputs"), HasSubstr(cause));
  }
}

TEST_F(Godot, AReplayReachesNothingOutsideTheProject) {
  run(0, "record tests/gap.inputs -o a.replay");
  fs::copy(folder + "/levels/one.tscn", files.path("outside.tscn"));
  for (const std::string& scene :
       {std::string("res://../outside.tscn"), files.path("outside.tscn"),
        "res://" + files.path("outside.tscn"), std::string("res://menu.gd")}) {
    Replay replay = read_replay(folder + "/a.replay");
    replay.header.setup.level = R"({"scene": ")" + scene + "\"}";
    replay.header.recipe.level = scene;
    write_replay(folder + "/b.replay", replay);
    for (const char* command : {"verify b.replay", "test b.replay"}) {
      EXPECT_THAT(run(2, command), ::testing::ContainsRegex("is outside the Godot|isn't a scene"));
    }
  }
}

TEST_F(Godot, AMissingOrOldEngineIsRefusedByName) {
  const std::string old = files.write("godot3", "#!/bin/sh\necho 3.5.2.stable.official\n");
  fs::permissions(old, fs::perms::owner_all);
  environment.push_back("GODOT=" + old);
  EXPECT_THAT(run(2, "test"),
              HasSubstr("is Godot 3.5.2.stable.official, and surefoot needs Godot 4"));
  environment.insert(environment.end(), {"GODOT=", "PATH=/nonexistent"});
  EXPECT_THAT(run(2, "test"), HasSubstr("no Godot engine was found"));
  edit("project.godot", "config_version=5", "config_version=4");
  EXPECT_THAT(run(2, "test"), HasSubstr("is a project of Godot 3"));
}

TEST_F(Godot, ARunInTheWindowReplaysAndOutlivesACrash) {
  const Desktop desktop;
  const auto play_until = [&](const std::string& cue) {
    auto play = std::make_unique<Process>(
        desktop.on_display(words_of("play levels/one.tscn -o mine.replay")), folder);
    play->wait_for("the journal", [&] { return fs::exists(folder + "/mine.replay.part"); });
    desktop.focus("Hopper");
    desktop.xdotool({"keydown", "d", "keydown", "space"});
    wait_until("the player move", [&] { return fs::exists(cue) || !play->running(); });
    desktop.xdotool({"keyup", "d", "keyup", "space"});
    return play;
  };
  const std::string cue = files.path("cue");
  const std::string script = read("player/player.gd");
  const auto after_steering = [&](const std::string& statement) {
    write("player/player.gd", script + "\tif position.x > 100.0:\n\t\t" + statement + "\n");
  };
  after_steering("FileAccess.open(\"" + cue + "\", FileAccess.WRITE)");
  auto play = play_until(cue);
  play->send(SIGTERM);
  EXPECT_EQ(play->wait(), 0) << play->out() << play->err();
  EXPECT_THAT(play->out(), HasSubstr("It replays bit for bit"));
  EXPECT_THAT(run(0, "script mine.replay"), HasSubstr("move_right jump"));

  after_steering("OS.kill(OS.get_process_id())");
  play = play_until(files.path("never"));
  EXPECT_EQ(play->wait(), 2);
  EXPECT_THAT(play->err(), HasSubstr("the game crashed"));
  write("player/player.gd", script);
  EXPECT_THAT(run(0, "verify mine.replay mine-take-1.replay"), HasSubstr("2 identical"));
}

TEST_F(Godot, TheDriversOwnTestsPass) {
  Process tests({"XDG_DATA_HOME=" + files.path("user"), std::getenv("GODOT"), "--headless",
                 "--script", fs::absolute("harness/tests/godot/run.gd")},
                files.path());
  EXPECT_EQ(tests.wait(), 0) << tests.out() << tests.err();
}

}  // namespace
}  // namespace surefoot::testing
