// What earlier releases stored still opens and verifies, and it reaches all of the game.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/regex.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/harness/report.hpp"
#include "surefoot/harness/suite.hpp"
#include "surefoot/harness/verify.hpp"
#include "surefoot/replays/recorder.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

const std::array<fs::path, 1> kArchive{"replays/archive"};

/// Those of other games need their engines, and are played by the engines' tests.
std::vector<TestCase> builtin_replays() {
  std::vector<TestCase> tests = find_replays(kArchive);
  std::erase_if(tests, [](const TestCase& test) {
    return test.golden.generic_string().find("/games/") != std::string::npos;
  });
  return tests;
}

std::vector<Replay> read_archive() {
  std::vector<Replay> replays;
  for (const TestCase& test : builtin_replays()) replays.push_back(read_replay(test.golden));
  return replays;
}

TEST(Archive, EveryRecordingVerifies) {
  const std::vector<TestResult> results =
      verify_replays(game_type<BuiltinGame>(), builtin_replays(), {.rewind = true});
  ASSERT_GE(results.size(), 80U);
  for (const TestResult& result : results) {
    EXPECT_EQ(result.verdict, Verdict::kIdentical)
        << format_result(result, {.question = Question::kVerify}) << result.error;
  }
}

// `test` runs the newest revision, so the bits may drift; what the files mean may not.
TEST(Archive, TypedFilesMeanWhatTheyDid) {
  Warnings warnings;
  const std::vector<TestCase> tests = find_tests(
      std::array<fs::path, 2>{"replays/archive/0.1.0/project", "replays/archive/0.2.0/project"},
      warnings);
  ASSERT_EQ(tests.size(), 5U);
  for (const TestResult& result : run_tests(game_type<BuiltinGame>(), tests, {}, warnings)) {
    SCOPED_TRACE(format_result(result, {}) + result.error);
    EXPECT_THAT(result.verdict, ::testing::AnyOf(Verdict::kIdentical, Verdict::kDrifted));
    EXPECT_THAT(what_changed(result.diff), ::testing::Each("code"));
  }
}

TEST(Archive, AGodotReplayOpensWholeWithoutItsEngine) {
  const Replay replay = read_replay("replays/archive/0.2.0/games/godot/tests/step.replay");
  ASSERT_EQ(replay.inputs.size(), 120U);
  EXPECT_EQ(replay.header.setup.seed, 7U);
  EXPECT_EQ(replay.header.setup.params.at("player.jump_velocity"), -320);
  // At a strength of 0.6 and a speed of 130, as the engine's floats have it.
  EXPECT_NEAR(replay.trace.at(20, find_column(replay.trace.fields, "vx").value_or(0)), 78, 1e-4);
}

TEST(Archive, ACutOffRecordingKeepsItsFirstBlock) {
  const testing::Scratch folder;
  const Recovery recovery =
      recover_replay("replays/archive/0.1.0/cut-off.part", folder.path("kept.replay"));
  EXPECT_FALSE(recovery.was_whole);
  ASSERT_EQ(recovery.ticks, 65'536U);

  const Trace kept = read_replay(folder.path("kept.replay")).trace;
  const Trace whole = read_replay("replays/archive/0.1.0/random/two-blocks.replay").trace;
  EXPECT_TRUE(std::ranges::equal(kept.cells, std::span(whole.cells).first(kept.cells.size())));
}

TEST(Archive, AKilledRecordingKeepsEverySecondAndVerifies) {
  const testing::Scratch folder;
  const std::array<fs::path, 1> kept{folder.path("kept.replay")};
  const Recovery recovery = recover_replay("replays/archive/0.1.0/killed.part", kept.front());
  EXPECT_FALSE(recovery.was_whole);
  EXPECT_EQ(recovery.ticks, 10U * recovery.tick_rate);
  EXPECT_EQ(verify_replays(game_type<BuiltinGame>(), find_replays(kept)).at(0).verdict,
            Verdict::kIdentical);
}

TEST(Archive, ReachesEveryPresetAndTwoValuesOfEveryParameter) {
  std::set<std::string> tunings;
  std::map<std::string, std::set<double>, std::less<>> values;
  for (const Replay& replay : read_archive()) {
    tunings.insert(replay.header.recipe.tuning);
    for (const auto& [key, value] : replay.header.setup.params) values[key].insert(value);
  }
  for (const Preset& preset : BuiltinGame::info().presets) {
    EXPECT_TRUE(tunings.contains(preset.name)) << preset.name;
  }
  for (const ParamInfo& param : BuiltinGame::info().params) {
    EXPECT_GE(values[std::string(param.key)].size(), std::max<std::size_t>(2, param.choices.size()))
        << param.key;
  }
}

TEST(Archive, ReachesEveryFlagAnimationAndEvent) {
  std::map<std::string, std::set<std::string>> shown;
  for (const Replay& replay : read_archive()) {
    const Trace& trace = replay.trace;
    for (std::size_t column = 0; column < trace.fields.size(); ++column) {
      std::set<double> values;
      for (std::size_t tick = 0; tick < trace.rows(); ++tick) values.insert(trace.at(tick, column));
      const Field& field = trace.fields[column];
      for (const double value : values) shown[field.name].insert(format_value(field, value));
    }
  }

  const auto setup = read_replay("replays/archive/0.1.0/random/forgiving.replay").header.setup;
  const auto game = game_type<BuiltinGame>().start(setup);
  for (const Field& field : game->fields()) {
    EXPECT_GE(shown[field.name].size(), 2U) << field.name;
    for (const std::string& name : field.names) {
      EXPECT_THAT(shown[field.name],
                  ::testing::Contains(testing::ContainsPattern("(^|[|])" + name + "($|[|])")));
    }
  }
}

}  // namespace
}  // namespace surefoot
