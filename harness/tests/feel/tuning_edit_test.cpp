#include "harness/run/setup/tuning_edit.hpp"

#include "feel/support.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;

std::string edited(const std::string& text, const Words& settings, const std::string& preset = "") {
  const GameInfo& game = builtin().info;
  return edit_tuning(text, "hero.toml", game, {find_preset(game, preset), layer_of(settings)});
}

TEST(TuningEdit, ChangesOnlyTheValue) {
  EXPECT_EQ(edited("# Héro\n[Jump]  # up\n  SPEED   = 4_20   # px/s\n", {"jump.speed=440.5"}),
            "# Héro\n[Jump]  # up\n  SPEED   = 440.5   # px/s\n");
  EXPECT_EQ(
      edited("body={shape='box',width\u00A0=\u00A09}", {"body.width=12", "body.shape=capsule"}),
      "body={shape=\"capsule\",width\u00A0=\u00A012}");
  EXPECT_EQ(edited("ground.follow = True", {"ground.follow=false"}), "ground.follow = false");
  EXPECT_EQ(edited("jump.speed = 4e2\n", {"jump.speed=400"}), "jump.speed = 4e2\n");
}

TEST(TuningEdit, ANewKeyFollowsItsGroupInTheSameManner) {
  const Words cut{"jump.cut=0.5"};
  EXPECT_EQ(edited("[jump]\n  speed = 1 # a\n\n[run]\n", cut),
            "[jump]\n  speed = 1 # a\n  cut = 0.5\n\n[run]\n");
  EXPECT_EQ(edited("jump.speed = 1", cut), "jump.speed = 1\njump.cut = 0.5\n");
  EXPECT_EQ(edited("jump = { speed = 1 }\n", cut), "jump = { speed = 1, cut = 0.5 }\n");
  EXPECT_EQ(edited("jump = {}\n", cut), "jump = { cut = 0.5 }\n");
  EXPECT_EQ(edited("[jump] # none\n[run]\n", cut), "[jump] # none\ncut = 0.5\n[run]\n");
  EXPECT_EQ(edited("[run]\nfriction = 1\n", cut), "[run]\nfriction = 1\n\n[jump]\ncut = 0.5\n");
  EXPECT_EQ(edited("\"jump.speed\" = 1\n[jump]\n", cut), "\"jump.speed\" = 1\n[jump]\ncut = 0.5\n");
}

TEST(TuningEdit, TopLevelKeysGoAboveEveryTable) {
  EXPECT_EQ(edited("# Hero\n\n# Jumping\n[jump]\n", {"tick_rate=30"}, "simple"),
            "# Hero\n\npreset = \"simple\"\ntick_rate = 30\n\n# Jumping\n[jump]\n");
  EXPECT_EQ(edited("preset = 'simple' # was\n", {}, "instant"), "preset = \"instant\" # was\n");
}

TEST(TuningEdit, AValueAndItsGoalReplaceEachOther) {
  EXPECT_EQ(edited("[jump]\nheight = 64\n", {"jump.speed=400"}), "[jump]\nspeed = 400\n");
  EXPECT_EQ(edited("[jump]\nspeed = 9 # low\n", {"jump.height=64"}),
            "[jump]\n# speed = 9 # low\nheight = 64\n");
  EXPECT_EQ(edited("jump = { height = 64 }\n", {"jump.speed=400"}), "jump = { speed = 400 }\n");
  EXPECT_EQ(edited("", {"jump.speed=400", "jump.height=64"}), "[jump]\nheight = 64\n");
}

TEST(TuningEdit, KeepsWhatALostGoalAlsoDerived) {
  // Gravity was 8 × 64 / 1², and without the height would become 2 × 400 / 1.
  EXPECT_EQ(edited("[jump]\nheight = 64\nduration_ticks = 60\n", {"jump.speed=400"}),
            "[jump]\nspeed = 400\n\n[gravity]\nacceleration = 512\n");
}

TEST(TuningEdit, DropsKeysThatAreUnsetOrNoLongerApply) {
  EXPECT_EQ(edited("run = { max_speed = 9, friction = 1 }\njump.cut = 1\n", {}, "lerp"),
            "preset = \"lerp\"\nrun = { max_speed = 9 }\n");
  EXPECT_EQ(
      edit_tuning("jump.cut = 1\ntick_rate = 30\n", "", builtin().info, {.unset = {"jump.cut"}}),
      "tick_rate = 30\n");
}

TEST(TuningEdit, SavesInTheFilesOwnEncodingOrNotAtAll) {
  Scratch files;
  const auto save = [](const std::string& path, const std::string& setting) {
    save_tuning(path, builtin().info, {.settings = layer_of({setting})});
    return read_file(path);
  };
  const std::string windows = files.write("a.toml", "\xEF\xBB\xBF[jump]\r\nspeed = 1\r\n");
  const std::string saved = "\xEF\xBB\xBF[jump]\r\nspeed = 1\r\ncut = 1\r\n";
  EXPECT_EQ(save(windows, "jump.cut=1"), saved);
  EXPECT_THAT(error_from([&] { return save(windows, "jump.cut=2"); }), HasSubstr("0 to 1"));
  EXPECT_EQ(read_file(windows), saved);
  EXPECT_EQ(save(files.path("new/b.toml"), "jump.cut=1"), "[jump]\ncut = 1\n");
  const std::string broken = files.write("c.toml", "\n[jump\n");
  EXPECT_THAT(error_from([&] { return save(broken, "jump.cut=1"); }), HasSubstr("c.toml:2"));
}

}  // namespace
}  // namespace surefoot::testing
