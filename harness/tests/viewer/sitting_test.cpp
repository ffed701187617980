// Tuning, takes and reloading on the built-in game, with made-up times and no window.

#include "viewer/play/sitting.hpp"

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
  void sit(std::vector<Input> prefix = {}) {
    const Prepared prepared = SetupLoader(type).load({.level = level}, folder.path());
    sitting.emplace(
        type, LiveStart{prepared.setup, prepared.recipe, folder.path(), std::move(prefix), output},
        now);
  }

  std::vector<Pose> hold(const std::string& key, Time length) {
    const std::vector<KeyEvent> events{{now, key, true}, {now + length, key, false}};
    std::vector<Pose> poses = sitting->advance(events, now);
    for (const Time end = now + length; now < end;) {
      static_cast<void>(sitting->arcs());
      for (const Pose& pose : sitting->advance({}, now += 50ms)) poses.push_back(pose);
    }
    return poses;
  }

  void set(std::string_view key, double value, bool held = false) {
    sitting->tuner().set(*find_param(type.info, key), value);
    sitting->follow_tuner(held, now);
  }

  bool reload() { return sitting->follow_files(now) || sitting->follow_files(now); }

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
  std::optional<Sitting> sitting;
};

TEST_F(LivePlay, ADragIsOneChangeAndEveryPlayedTakeIsKept) {
  sit();
  hold("Right", 500ms);
  for (int speed = 401; speed <= 450; ++speed) set("jump.speed", speed, true);
  EXPECT_EQ(sitting->take(), nullptr);
  sitting->follow_tuner(false, now);
  hold("Space", 500ms);
  sitting->restart(now);
  sitting->restart(now);
  sitting->finish(now);

  EXPECT_EQ(sitting->takes().kept().size(), 2U);
  EXPECT_EQ(param_of("run-take-1.replay", "jump.speed"), 400);
  EXPECT_EQ(param_of("run.replay", "jump.speed"), 450);
  EXPECT_FALSE(fs::exists(output + ".part"));
  EXPECT_EQ(run("test", folder.path()), 0);
}

TEST_F(LivePlay, ATakeWithoutInputIsKeptOnlyIfItReplacesNothing) {
  sit();
  sitting->advance({}, now += 100ms);
  sitting->finish(now);
  EXPECT_EQ(read_replay(output).inputs.size(), 6U);

  sit();
  sitting->advance({}, now += 200ms);
  sitting->finish(now);
  EXPECT_EQ(read_replay(output).inputs.size(), 6U);
  EXPECT_FALSE(fs::exists(output + ".part"));
}

TEST_F(LivePlay, TheRecordingOfAnEarlierSittingIsKept) {
  sit();
  hold("Right", 500ms);
  sitting->finish(now);
  const std::string earlier = read_file(output);

  sit();
  hold("Left", 500ms);
  sitting->finish(now);
  EXPECT_EQ(sitting->takes().replaced(), folder.path("run-take-1.replay"));
  EXPECT_EQ(read_file(folder.path("run-take-1.replay")), earlier);
  EXPECT_NE(read_file(output), earlier);
}

TEST_F(LivePlay, ASaveOverAnEditThatWasNotReadMustBeAskedForTwice) {
  sit();
  set("jump.speed", 450);
  folder.write("hero.toml", "jump.speed = 333\n");
  EXPECT_THROW(sitting->tuner().save(hero), Error);
  EXPECT_EQ(read_file(hero), "jump.speed = 333\n");
  sitting->tuner().save(hero);
  EXPECT_EQ(read_file(hero), "jump.speed = 450\n");

  folder.write("hero.toml", "jump.speed = 3\n");
  ASSERT_TRUE(reload());
  EXPECT_NO_THROW(sitting->tuner().save(hero));
}

TEST_F(LivePlay, ASaveTellsEveryValueThatItReplacesAndNotOnlyTheSlidersThatMoved) {
  const Params recorded = SetupLoader(type).load({.level = level}, folder.path()).setup.params;
  folder.write("hero.toml", "preset = \"forgiving\"\n[jump]\nspeed = 444\n");
  Tuner tuner(type, {}, folder.path(), recorded);
  tuner.set(*find_param(type.info, "jump.coyote_ticks"), 11);
  EXPECT_PRED_FORMAT2(IsSubstring, "--set jump.coyote_ticks=11", unsaved_note(tuner));

  const std::vector<ValueChange> changes = tuner.save(hero);
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(format_change(changes[1]), "jump.speed 444 -> 400");
  EXPECT_EQ(unsaved_note(tuner), "");
}

TEST_F(LivePlay, RevertingFromAPresetGoesToTheFileAsItIsNow) {
  sit();
  sitting->tuner().choose("momentum");
  sitting->follow_tuner(false, now);
  folder.write("hero.toml", "[jump]\nspeed = 333\n");
  EXPECT_FALSE(reload());
  sitting->tuner().revert();
  EXPECT_EQ(sitting->tuner().params().at("jump.speed"), 333);
}

TEST_F(LivePlay, AKeyHeldThroughARestartStaysHeldAndThePrefixIsPlayedAgain) {
  const std::vector<Input> prefix(30, Input{.buttons = 1});
  sit(prefix);
  sitting->advance(std::vector<KeyEvent>{{now, "Right", true}}, now += 100ms);
  sitting->restart(now);
  sitting->advance({}, now += 100ms);
  sitting->finish(now);

  std::vector<Input> expected = prefix;
  expected.resize(36, Input{.buttons = 2});
  EXPECT_EQ(read_replay(output).inputs, expected);
  EXPECT_EQ(run("verify", output), 0);
}

TEST_F(LivePlay, AnEarlierTakeSavedAsATestPassesThoughTheTuningFileHasMovedOn) {
  sit();
  hold("Space", 500ms);
  set("jump.speed", 500);
  sitting->tuner().save(hero);
  EXPECT_EQ(read_file(hero),
            "# Ours.\npreset = \"forgiving\"\n[jump]\nspeed = 500  # not too high\n");

  const fs::path test = sitting->takes().save_as_test(type, sitting->tuner());
  EXPECT_TRUE(fs::equivalent(test, folder.path("tests/flat-1.replay")));
  EXPECT_EQ(param_of("tests/flat-1.replay", "jump.speed"), 400);
  EXPECT_EQ(run("test", test), 0);
}

TEST_F(LivePlay, ATakeOfALevelThatHasChangedIsRefusedAsATest) {
  sit();
  hold("Right", 100ms);
  folder.write("flat.toml", kFloor + "[[goal]]\nrect = [900, 336, 32, 64]\n");
  EXPECT_TRUE(reload());
  EXPECT_PRED_FORMAT2(IsSubstring, "flat.toml: has changed", testing::error_from([&] {
                        return sitting->takes().save_as_test(type, sitting->tuner());
                      }));
}

TEST_F(LivePlay, NoTestIsSavedWhileItsTuningFileIsBroken) {
  sit();
  hold("Right", 100ms);
  sitting->restart(now);
  folder.write("hero.toml", "[jump]\nspeed = fast\n");
  EXPECT_PRED_FORMAT2(IsSubstring, "hero.toml:2", testing::error_from([&] {
                        return sitting->takes().save_as_test(type, sitting->tuner());
                      }));
}

TEST_F(LivePlay, AnEditedFileWinsOverTheSliderOfTheSameKeyOnly) {
  sit();
  set("jump.speed", 500);
  set("run.max_speed", 250);
  folder.write("hero.toml", "[jump]\nspeed = 333\n");
  EXPECT_TRUE(reload());
  EXPECT_EQ(sitting->tuner().params().at("jump.speed"), 333);
  EXPECT_EQ(sitting->tuner().params().at("run.max_speed"), 250);
}

TEST_F(LivePlay, AMissingFileIsAProblemUntilItIsBackAndTheTakeGoesOn) {
  sit();
  hold("Right", 100ms);
  fs::remove(level);
  EXPECT_FALSE(reload());
  EXPECT_PRED_FORMAT2(IsSubstring, "flat.toml", sitting->problem());
  folder.write("flat.toml", kFloor);
  EXPECT_FALSE(reload());
  EXPECT_EQ(sitting->problem(), "");
  EXPECT_EQ(sitting->take()->ticks(), 6U);
}

TEST_F(LivePlay, AValueWinsOverItsGoalAndAGoalOverItsValue) {
  sit();
  const Params& params = sitting->tuner().params();
  set("gravity.acceleration", 1000);
  set("jump.height", 45);
  EXPECT_EQ(params.at("jump.speed"), 300);  // v² = 2gh
  set("jump.speed", 350);
  EXPECT_EQ(params.at("jump.speed"), 350);
  set("jump.height", 125);
  EXPECT_EQ(params.at("jump.speed"), 500);
  sitting->tuner().save(hero);
  EXPECT_EQ(params.at("jump.speed"), 500);
  EXPECT_EQ(params, sitting->tuner().baseline());
}

TEST_F(LivePlay, AChoiceDropsTheSettingsThatItRulesOut) {
  sit();
  const Params before = sitting->tuner().params();
  set("controller", 1);
  set("smoothing.rate", 7);
  hold("Right", 100ms);
  sitting->tuner().reset(*find_param(type.info, "controller"));
  EXPECT_EQ(sitting->tuner().params(), before);
  sitting->finish(now);
  EXPECT_EQ(run("test", output), 0);
}

TEST_F(LivePlay, ATunerReachesEveryPresetFromEveryOtherAndSavesIt) {
  for (const Preset& from : type.info.presets) {
    for (const Preset& to : type.info.presets) {
      const Params wanted = resolve_tuning(type.info, &to);
      EXPECT_EQ(Tuner(type, {.tuning = from.name}, folder.path(), wanted).params(), wanted)
          << from.name << " to " << to.name;
    }
    Tuner tuner(type, {}, folder.path(), resolve_tuning(type.info));
    tuner.choose(from.name);
    tuner.save(hero);
    EXPECT_EQ(tuner.params(), resolve_tuning(type.info, &from)) << from.name;
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "# Ours.", read_file(hero));
}

TEST_F(LivePlay, TheArcIsTheJumpThatFollowsAndLeavesTheRecordingAlone) {
  for (const auto& [independent, snapshots] :
       {std::pair{true, true}, {false, true}, {true, false}}) {
    type = game_type<BuiltinGame>();
    type.info.independent = independent;
    if (!snapshots) type.snapshot_size = 0;
    sit();
    const std::vector<Vec2> arc = sitting->arcs().full;
    sitting->advance(std::vector<KeyEvent>{{now, "Right", true}}, now);
    std::vector<Vec2> flown{{100, 400}};
    for (const Pose& pose : hold("Space", 1500ms)) {
      flown.push_back(pose.feet.value());
      if (pose.on_floor) break;
    }
    EXPECT_GT(flown.size(), 30U);
    EXPECT_EQ(arc, flown) << independent << snapshots;
    sitting->finish(now);
    EXPECT_EQ(run("verify", output), 0);
  }
}

}  // namespace
}  // namespace surefoot::viewer
