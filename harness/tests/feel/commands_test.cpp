#include <nlohmann/json.hpp>

#include "feel/support.hpp"
#include "support/regex.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

Json measured(const std::string& tuning) {
  return Json::parse(run_cli(builtin(), {"feel", "--tuning", tuning, "--json"}).out)["tunings"][0];
}

TEST(FeelCommand, ShowsTuningsSideBySideWithTheirDifferences) {
  const Outcome outcome =
      run_cli(builtin(), {"feel", "--tuning=instant", "--tuning=momentum", "--tuning=lerp"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, ContainsPattern("jump_height +px +85 +93.53 +\\(\\+8.53\\) +-\n"));
  EXPECT_THAT(outcome.out, ContainsPattern("top_speed +px/s +300 +300 +200 +\\(-100\\)\n"));
  EXPECT_THAT(outcome.out, HasSubstr("lerp at other tick rates"));
}

TEST(FeelCommand, JsonHasNullForWhatDoesNotApply) {
  const Json lerp = measured("lerp");
  EXPECT_EQ(lerp.at("name"), "lerp");
  EXPECT_EQ(lerp.at("ticks_to_top_speed"), 26);
  for (const char* key : {"jump_height", "tap_jump_height", "air_ticks", "jump_distance"}) {
    EXPECT_TRUE(lerp.at(key).is_null()) << key;
  }
}

TEST(FeelCommand, ShowsWhichFiltersDependOnTheTickRate) {
  // A share for each tick takes twice as long at 30 ticks a second as at 60.
  EXPECT_EQ(measured("smoothstep")["tick_rate_change_percent"]["stop_ticks"], 100);
  EXPECT_LT(measured("exponential")["tick_rate_change_percent"]["stop_ticks"], 5);
  EXPECT_EQ(measured("exponential")["tick_rates"].size(), 4);
}

TEST(FeelCommand, PlotsKeepNamesAsTextAndSpareTheTuning) {
  if (!kIsPosix) GTEST_SKIP() << "Windows forbids this name";
  Scratch files;
  const std::string tuning = files.write("<b>&.toml", "");
  const std::string svg = files.path("feel.svg");
  ASSERT_EQ(run_cli(builtin(), {"feel", "--tuning", tuning, "--svg", svg}).exit, 0);
  EXPECT_THAT(read_file(svg), HasSubstr("&lt;b&gt;&amp;.toml"));
  EXPECT_THAT(read_file(svg), HasSubstr("Running jump"));
  ASSERT_EQ(
      run_cli(builtin(), {"feel", "--tuning=lerp", "--set=run.max_speed=0", "--svg", svg}).exit, 0);
  EXPECT_THAT(read_file(svg), Not(ContainsPattern("Running jump|nan|inf")));
  EXPECT_EQ(run_cli(builtin(), {"feel", "--tuning", tuning, "--svg", tuning}).exit, 2);
}

class FitCommand : public ::testing::Test {
 protected:
  Outcome fit(Words words) {
    words.insert(words.begin(), {"fit", "-o", output});
    return run_cli(builtin(), words);
  }

  Scratch files;
  std::string output = files.path("out.toml");
};

TEST_F(FitCommand, FindsAJumpOfAHeightAndALengthFromEveryPreset) {
  for (const char* preset : {"forgiving", "momentum", "instant", "simple", "designed"}) {
    const Outcome outcome =
        fit({"--tuning", preset, "--want", "jump_height=64", "--want", "air_ticks=36", "--vary",
             "jump.speed", "--vary", "gravity.acceleration"});
    ASSERT_EQ(outcome.exit, 0) << outcome.out << outcome.err;
    const Json feel = measured(output);
    EXPECT_NEAR(feel["jump_height"], 64, 0.05) << preset;
    EXPECT_EQ(feel["air_ticks"], 36) << preset;
    EXPECT_EQ(feel["stop_distance"], measured(preset)["stop_distance"]) << preset;
    EXPECT_THAT(read_file(output), Not(ContainsPattern("\\.[0-9]{2}")));
  }
}

TEST_F(FitCommand, KeepsTheStartingFilesCommentsAndOverrides) {
  const std::string start =
      files.write("hero.toml", "preset = \"instant\"\n[run]\nmax_speed = 1 # fast\n");
  // 50 ticks in the air.
  ASSERT_EQ(fit({"--tuning", start, "--set=body.width=9", "--want=jump_distance=200",
                 "--vary=run.max_speed"})
                .exit,
            0);
  EXPECT_EQ(read_file(output),
            "preset = \"instant\"\n[run]\nmax_speed = 240 # fast\n\n[body]\nwidth = 9\n");
}

TEST_F(FitCommand, MovesIntegersAndLeavesKeysThatNeedNotMove) {
  const Outcome outcome = fit({"--want", "coyote_ticks=13", "top_speed=250", "--vary", "jump.speed",
                               "jump.coyote_ticks", "run.max_speed", "--json"});
  EXPECT_EQ(Json::parse(outcome.out)["values"],
            Json({{"jump.speed", 420}, {"jump.coyote_ticks", 13}, {"run.max_speed", 250}}));
}

TEST_F(FitCommand, LeavesAStartAtWhichNothingCanBeMeasured) {
  ASSERT_EQ(fit({"--set=run.friction=0", "--want=stop_ticks=30", "--vary=run.friction"}).exit, 0);
  EXPECT_EQ(measured(output)["stop_ticks"], 30);
}

TEST_F(FitCommand, SaysHowNearItCameAndLeavesTheOldFile) {
  files.write("out.toml", "old");
  // A tap is never higher than the full jump of 93.53 px, which a cut of 1 gives.
  const Outcome outcome = fit({"--want=tap_jump_height=100", "--vary=jump.cut"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(outcome.out, ContainsPattern("100 +93.53 +off by -6.47\n"));
  EXPECT_THAT(outcome.out, ContainsPattern("jump.cut +factor +0.45 +1\n"));
  EXPECT_EQ(read_file(output), "old");
}

TEST_F(FitCommand, RefusesWhatCannotBeAsked) {
  const auto refusal = [&](const Words& words) {
    const Outcome outcome = fit(words);
    EXPECT_EQ(outcome.exit, 2);
    return outcome.err;
  };
  const std::string want = "--want=jump_height=64";
  const std::string vary = "--vary=jump.speed";
  EXPECT_THAT(refusal({"--want=jump_hieght=1", vary}), HasSubstr("did you mean 'jump_height'"));
  EXPECT_THAT(refusal({"--want=air_ticks=3.5", vary}), HasSubstr("whole number"));
  EXPECT_THAT(refusal({"--want=jump_height=-64", vary}), HasSubstr("negative"));
  EXPECT_THAT(refusal({want, want, vary}), HasSubstr("twice"));
  EXPECT_THAT(refusal({want, "--vary=jump.sped"}), HasSubstr("did you mean 'jump.speed'"));
  EXPECT_THAT(refusal({want, "--vary=body.shape"}), HasSubstr("--set"));
  EXPECT_THAT(refusal({want, "--vary=smoothing.rate"}), HasSubstr("controller=top-down"));
  EXPECT_THAT(refusal({want, vary, "--vary=jump.height"}), HasSubstr("design goal"));
  EXPECT_THAT(refusal({want, "--vary=run.max_speed", "--tuning=lerp"}), HasSubstr("top-down"));
  EXPECT_THAT(refusal({want, vary, "--tuning", files.write("out.toml", "")}),
              HasSubstr("would be lost"));
}

}  // namespace
}  // namespace surefoot::testing
