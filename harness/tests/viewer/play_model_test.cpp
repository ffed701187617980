// Tuning, takes and reloading on the built-in game, with made-up times and no window.

#include "viewer/play/model.hpp"

#include <gtest/gtest.h>

#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::IsSubstring;

const std::string kFloor = "spawn = [100, 400]\n[[solid]]\nrect = [-2000, 400, 4000, 64]\n";
const std::string kHero = "# Ours.\npreset = \"forgiving\"\n[jump]\nspeed = 400  # not too high\n";

class LivePlay : public ::testing::Test {
 protected:
  void open(std::vector<Input> prefix = {}) {
    const Prepared prepared = SetupLoader(type).load({.level = level}, folder.path());
    model.emplace(
        type, LiveStart{prepared.setup, prepared.recipe, folder.path(), std::move(prefix), output},
        now);
  }

  std::vector<Pose> hold(const std::string& key, Time length) {
    const std::vector<KeyEvent> events{{now, key, true}, {now + length, key, false}};
    std::vector<Pose> poses = model->advance(events, now);
    for (const Time end = now + length; now < end;) {
      static_cast<void>(model->arcs());
      for (const Pose& pose : model->advance({}, now += 50ms)) poses.push_back(pose);
    }
    return poses;
  }

  void set(std::string_view key, double value, bool held = false) {
    model->editor().set(*find_param(type.info, key), value);
    model->follow_editor(held, now);
  }

  bool reload() { return model->follow_files(now) || model->follow_files(now); }

  int run(const std::string& command, const fs::path& path) {
    return testing::run_cli(type, {command, path.string()}).exit;
  }

  double param_of(const std::string& replay, const std::string& key) {
    return read_replay(folder.path(replay)).header.setup.params.at(key);
  }

  GameType type = game_type<BuiltinGame>();
  testing::Scratch folder;
  std::string project = folder.write("surefoot.toml", "tuning = \"hero.toml\"\n");
  std::string hero = folder.write("hero.toml", kHero);
  std::string level = folder.write("flat.toml", kFloor);
  std::string output = folder.path("run.replay");
  Time now{};
  std::optional<PlayModel> model;
};

TEST_F(LivePlay, ADragIsOneChangeAndEveryPlayedTakeIsKept) {
  open();
  hold("Right", 500ms);
  for (int speed = 401; speed <= 450; ++speed) set("jump.speed", speed, true);
  EXPECT_EQ(model->take(), nullptr);
  model->follow_editor(false, now);
  hold("Space", 500ms);
  model->restart(now);
  model->restart(now);
  model->finish(now);

  EXPECT_EQ(model->takes().kept().size(), 2U);
  EXPECT_EQ(param_of("run-take-1.replay", "jump.speed"), 400);
  EXPECT_EQ(param_of("run.replay", "jump.speed"), 450);
  EXPECT_FALSE(fs::exists(output + ".part"));
  EXPECT_EQ(run("test", folder.path()), 0);
}

TEST_F(LivePlay, ATakeWithoutInputIsKeptOnlyIfItReplacesNothing) {
  open();
  model->advance({}, now += 100ms);
  model->finish(now);
  EXPECT_EQ(read_replay(output).inputs.size(), 6U);

  open();
  model->advance({}, now += 200ms);
  model->finish(now);
  EXPECT_EQ(read_replay(output).inputs.size(), 6U);
  EXPECT_FALSE(fs::exists(output + ".part"));
}

TEST_F(LivePlay, TheRecordingOfAnEarlierSessionIsKept) {
  open();
  hold("Right", 500ms);
  model->finish(now);
  const std::string earlier = read_file(output);

  open();
  hold("Left", 500ms);
  model->finish(now);
  EXPECT_EQ(model->takes().replaced(), folder.path("run-take-1.replay"));
  EXPECT_EQ(read_file(folder.path("run-take-1.replay")), earlier);
  EXPECT_NE(read_file(output), earlier);
}

TEST_F(LivePlay, ASaveOverAnEditThatWasNotReadMustBeAskedForTwice) {
  open();
  set("jump.speed", 450);
  folder.write("hero.toml", "jump.speed = 333\n");
  EXPECT_THROW(model->editor().save(hero), Error);
  EXPECT_EQ(read_file(hero), "jump.speed = 333\n");
  model->editor().save(hero);
  EXPECT_EQ(read_file(hero), "jump.speed = 450\n");

  folder.write("hero.toml", "jump.speed = 3\n");
  ASSERT_TRUE(reload());
  EXPECT_NO_THROW(model->editor().save(hero));
}

TEST_F(LivePlay, ASaveTellsEveryValueThatItReplacesAndNotOnlyTheSlidersThatMoved) {
  const Params recorded = SetupLoader(type).load({.level = level}, folder.path()).setup.params;
  folder.write("hero.toml", "preset = \"forgiving\"\n[jump]\nspeed = 444\n");
  TuningEditor editor(type, {}, folder.path(), recorded);
  editor.set(*find_param(type.info, "jump.coyote_ticks"), 11);
  EXPECT_PRED_FORMAT2(IsSubstring, "--set jump.coyote_ticks=11", unsaved_note(editor));

  const std::vector<ValueChange> changes = editor.save(hero);
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(format_change(changes[1]), "jump.speed 444 -> 400");
  EXPECT_EQ(unsaved_note(editor), "");
}

TEST_F(LivePlay, RevertingFromAPresetGoesToTheFileAsItIsNow) {
  open();
  model->editor().choose("momentum");
  model->follow_editor(false, now);
  folder.write("hero.toml", "[jump]\nspeed = 333\n");
  EXPECT_FALSE(reload());
  model->editor().revert();
  EXPECT_EQ(model->editor().params().at("jump.speed"), 333);
}

TEST_F(LivePlay, AKeyHeldThroughARestartStaysHeldAndThePrefixIsPlayedAgain) {
  const std::vector<Input> prefix(30, Input{.buttons = 1});
  open(prefix);
  model->advance(std::vector<KeyEvent>{{now, "Right", true}}, now += 100ms);
  model->restart(now);
  model->advance({}, now += 100ms);
  model->finish(now);

  std::vector<Input> expected = prefix;
  expected.resize(36, Input{.buttons = 2});
  EXPECT_EQ(read_replay(output).inputs, expected);
  EXPECT_EQ(run("verify", output), 0);
}

TEST_F(LivePlay, AnEarlierTakeSavedAsATestPassesThoughTheTuningFileHasMovedOn) {
  open();
  hold("Space", 500ms);
  set("jump.speed", 500);
  model->editor().save(hero);
  EXPECT_EQ(read_file(hero),
            "# Ours.\npreset = \"forgiving\"\n[jump]\nspeed = 500  # not too high\n");

  const fs::path test = model->takes().save_as_test(type, model->editor());
  EXPECT_TRUE(fs::equivalent(test, folder.path("tests/flat-1.replay")));
  EXPECT_EQ(param_of("tests/flat-1.replay", "jump.speed"), 400);
  EXPECT_EQ(run("test", test), 0);
}

TEST_F(LivePlay, ATakeOfALevelThatHasChangedIsRefusedAsATest) {
  open();
  hold("Right", 100ms);
  folder.write("flat.toml", kFloor + "[[goal]]\nrect = [900, 336, 32, 64]\n");
  EXPECT_TRUE(reload());
  EXPECT_PRED_FORMAT2(IsSubstring, "flat.toml: has changed", testing::error_from([&] {
                        return model->takes().save_as_test(type, model->editor());
                      }));
}

TEST_F(LivePlay, NoTestIsSavedWhileItsTuningFileIsBroken) {
  open();
  hold("Right", 100ms);
  model->restart(now);
  folder.write("hero.toml", "[jump]\nspeed = fast\n");
  EXPECT_PRED_FORMAT2(IsSubstring, "hero.toml:2", testing::error_from([&] {
                        return model->takes().save_as_test(type, model->editor());
                      }));
}

TEST_F(LivePlay, AnEditedFileWinsOverTheSliderOfTheSameKeyOnly) {
  open();
  set("jump.speed", 500);
  set("run.max_speed", 250);
  folder.write("hero.toml", "[jump]\nspeed = 333\n");
  EXPECT_TRUE(reload());
  EXPECT_EQ(model->editor().params().at("jump.speed"), 333);
  EXPECT_EQ(model->editor().params().at("run.max_speed"), 250);
}

TEST_F(LivePlay, AMissingFileIsAProblemUntilItIsBackAndTheTakeGoesOn) {
  open();
  hold("Right", 100ms);
  fs::remove(level);
  EXPECT_FALSE(reload());
  EXPECT_PRED_FORMAT2(IsSubstring, "flat.toml", model->problem());
  folder.write("flat.toml", kFloor);
  EXPECT_FALSE(reload());
  EXPECT_EQ(model->problem(), "");
  EXPECT_EQ(model->take()->ticks(), 6U);
}

TEST_F(LivePlay, AValueWinsOverItsGoalAndAGoalOverItsValue) {
  open();
  const Params& params = model->editor().params();
  set("gravity.acceleration", 1000);
  set("jump.height", 45);
  EXPECT_EQ(params.at("jump.speed"), 300);  // v² = 2gh
  set("jump.speed", 350);
  EXPECT_EQ(params.at("jump.speed"), 350);
  set("jump.height", 125);
  EXPECT_EQ(params.at("jump.speed"), 500);
  model->editor().save(hero);
  EXPECT_EQ(params.at("jump.speed"), 500);
  EXPECT_EQ(params, model->editor().baseline());
}

TEST_F(LivePlay, AChoiceDropsTheSettingsThatItRulesOut) {
  open();
  const Params before = model->editor().params();
  set("controller", 1);
  set("smoothing.rate", 7);
  hold("Right", 100ms);
  model->editor().reset(*find_param(type.info, "controller"));
  EXPECT_EQ(model->editor().params(), before);
  model->finish(now);
  EXPECT_EQ(run("test", output), 0);
}

TEST_F(LivePlay, AnEditorReachesEveryPresetFromEveryOtherAndSavesIt) {
  for (const Preset& from : type.info.presets) {
    for (const Preset& to : type.info.presets) {
      const Params wanted = resolve_tuning(type.info, &to);
      EXPECT_EQ(TuningEditor(type, {.tuning = from.name}, folder.path(), wanted).params(), wanted)
          << from.name << " to " << to.name;
    }
    TuningEditor editor(type, {}, folder.path(), resolve_tuning(type.info));
    editor.choose(from.name);
    editor.save(hero);
    EXPECT_EQ(editor.params(), resolve_tuning(type.info, &from)) << from.name;
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "# Ours.", read_file(hero));
}

TEST_F(LivePlay, TheArcIsTheJumpThatFollowsAndLeavesTheRecordingAlone) {
  for (const auto& [independent, snapshots] :
       {std::pair{true, true}, {false, true}, {true, false}}) {
    type = game_type<BuiltinGame>();
    type.info.independent = independent;
    if (!snapshots) type.snapshot_size = 0;
    open();
    const std::vector<Vec2> arc = model->arcs().full;
    model->advance(std::vector<KeyEvent>{{now, "Right", true}}, now);
    std::vector<Vec2> flown{{100, 400}};
    for (const Pose& pose : hold("Space", 1500ms)) {
      flown.push_back(pose.feet.value());
      if (pose.on_floor) break;
    }
    EXPECT_GT(flown.size(), 30U);
    EXPECT_EQ(arc, flown) << independent << snapshots;
    model->finish(now);
    EXPECT_EQ(run("verify", output), 0);
  }
}

}  // namespace
}  // namespace surefoot::viewer
