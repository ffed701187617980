#include <cmath>
#include <filesystem>
#include <limits>

#include "replays/runs.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;

class ReplayFile : public ::testing::Test {
 protected:
  Replay round_trip(const Replay& run) {
    write_replay(path, run);
    return read_replay(path);
  }

  Scratch scratch;
  std::string path = scratch.path("run.replay");
};

TEST_F(ReplayFile, KeepsTheWholeHeader) {
  Replay run = random_run(3);
  run.header.setup.level = std::string("a\0\xFF", 3);
  run.header.recipe = {.tuning = "momentum",
                       .settings = {{"jump.speed", "400"}},
                       .spawn = Vec2{-1, 2.5},
                       .goal = Rect{1, 2, 3, 4},
                       .seed = UINT64_MAX};
  const ReplayHeader header = round_trip(run).header;
  EXPECT_EQ(header.game, "hopper");
  EXPECT_EQ(header.build, this_build());
  EXPECT_EQ(header.controls, run.header.controls);
  EXPECT_EQ(header.setup, run.header.setup);
  EXPECT_EQ(header.recipe.level, "");
  EXPECT_EQ(header.recipe.tuning, "momentum");
  EXPECT_EQ(header.recipe.settings.at(0).key, "jump.speed");
  EXPECT_EQ(header.recipe.settings.at(0).value, "400");
  EXPECT_EQ(header.recipe.spawn, run.header.recipe.spawn);
  EXPECT_EQ(header.recipe.goal, run.header.recipe.goal);
  EXPECT_EQ(header.recipe.seed, UINT64_MAX);
}

TEST_F(ReplayFile, KeepsEveryTickAroundTheEndsOfBatchesAndBlocks) {
  for (const std::size_t ticks : {0, 1, 2, 255, 256, 257, 65'535, 65'536, 65'537}) {
    const Replay run = random_run(ticks);
    EXPECT_TRUE(have_same_ticks(round_trip(run), run)) << ticks;
    EXPECT_EQ(ReplayReader(path).ticks(), ticks);
  }
}

TEST_F(ReplayFile, KeepsAnyBitsInRunsOfAnyLength) {
  Replay run = random_run(0);
  run.trace = {{{"n"}},
               {-0.0, 0.0, std::numeric_limits<double>::signaling_NaN(), -HUGE_VAL, 5e-324}};
  std::mt19937_64 random(2);
  for (int i = 0; i < 600; ++i) {
    std::uint64_t bits = random();
    const std::uint64_t slope = random() % 2 == 0 ? 0 : random();
    for (auto n = random() % (i % 3 == 0 ? 900 : 4); n > 0; --n) {
      run.trace.cells.push_back(std::bit_cast<double>(bits += slope));
    }
  }
  run.inputs.resize(run.trace.rows() - 1);
  EXPECT_TRUE(have_same_ticks(round_trip(run), run));
}

TEST_F(ReplayFile, HoldsTheWidestTraceOfNoiseAndTheLargestSets) {
  Replay run = random_run(0);
  run.header.controls.buttons.clear();
  for (int i = 0; i < 32; ++i) run.header.controls.buttons.push_back("b" + std::to_string(i));
  run.inputs.assign(2100, {UINT32_MAX, {-kAxisScale, kAxisScale}});
  run.trace = {{{"all", FieldKind::kSet, run.header.controls.buttons}}, {}};
  for (std::size_t i = 1; i < kMaxFields; ++i) run.trace.fields.push_back({std::to_string(i)});
  std::mt19937_64 random(3);
  for (std::size_t i = 0; i < 2101 * kMaxFields; ++i) {
    run.trace.cells.push_back(i % kMaxFields == 0 ? UINT32_MAX : std::bit_cast<double>(random()));
  }
  EXPECT_TRUE(have_same_ticks(round_trip(run), run));
}

TEST_F(ReplayFile, HoldsALargeLevelThatCompressesToNothing) {
  Replay run = random_run(1);
  run.header.setup.level.assign(9 << 20, 'a');
  EXPECT_TRUE(round_trip(run).header.setup == run.header.setup);
}

TEST_F(ReplayFile, OfAnHourIsSmall) {
  write_replay(path, random_run(216'000));
  EXPECT_LT(fs::file_size(path), 300'000);
}

TEST_F(ReplayFile, HasTheSameBytesHoweverItIsWritten) {
  const Replay run = random_run(700);
  write_replay(path, run);
  const std::string bytes = read_file(path);

  ReplayWriter writer(path, run.header, run.trace.fields, run.trace.row(0));
  for (std::size_t i = 0; i < 700; ++i) writer.append({&run.inputs[i], 1}, run.trace.row(i + 1));
  writer.finish();
  EXPECT_EQ(read_file(path), bytes);

  fs::remove(path);
  Journal journal(path, run.header, run.trace.fields, run.trace.row(0));
  append_run(journal, run);
  journal.finish();
  EXPECT_EQ(read_file(path), bytes);
  EXPECT_FALSE(fs::exists(path + ".part"));
}

TEST_F(ReplayFile, IsReadInNumberedBatches) {
  write_replay(path, random_run(600));
  ReplayReader reader(path);
  std::uint64_t tick = 1;
  while (const auto batch = reader.next()) {
    EXPECT_EQ(batch->first_tick, tick);
    tick += batch->inputs.size();
  }
  EXPECT_EQ(tick, 601);
  EXPECT_FALSE(reader.next());
}

TEST_F(ReplayFile, RefusesAValueThatItsFieldCannotHoldAndKeepsTheOldFile) {
  scratch.write("run.replay", "old");
  const std::vector<std::pair<std::size_t, double>> cases{{4, 2}, {4, 0.5}, {4, -0.0}, {4, NAN},
                                                          {5, 3}, {5, -1},  {6, 4},    {6, 1e300}};
  for (const auto& [column, value] : cases) {
    for (const std::size_t tick : {0, 5}) {
      Replay run = random_run(9);
      run.trace.cells[tick * 7 + column] = value;
      EXPECT_TRUE(says(error_from([&] { write_replay(path, run); }),
                       {path, run.trace.fields[column].name, "tick " + std::to_string(tick)}));
    }
  }
  EXPECT_EQ(read_file(path), "old");
}

TEST_F(ReplayFile, RefusesAnInputThatItsControlsCannotName) {
  for (const Input input : {Input{8}, Input{0, {10'001}}, Input{0, {0, 0, 1}}}) {
    Replay run = random_run(9);
    run.inputs[3] = input;
    EXPECT_TRUE(says(error_from([&] { write_replay(path, run); }), {path, "input of tick 4"}));
  }
}

TEST_F(ReplayFile, HoldsAHundredHoursAndNoMore) {
  Replay run = random_run(0);
  run.header.tick_rate = 1;
  run.inputs.resize(360'000);
  run.trace = {{{"n"}}, std::vector<double>(360'001)};
  EXPECT_EQ(round_trip(run).inputs.size(), 360'000);
  run.inputs.emplace_back();
  run.trace.cells.push_back(0);
  EXPECT_TRUE(says(error_from([&] { write_replay(path, run); }), {path, "100 hours"}));
}

TEST_F(ReplayFile, FindsItsLevelAfterMovingWithinAProject) {
  scratch.write("a/surefoot.toml", "");
  Replay run = random_run(1);
  run.header.recipe = {.level = scratch.path("a/maps/w.ldtk#Two"),
                       .tuning = scratch.path("a/hero")};
  write_replay(scratch.path("a/tests/deep/run.replay"), run);
  fs::rename(scratch.path("a/tests/deep/run.replay"), scratch.path("a/run.replay"));
  fs::rename(scratch.path("a"), scratch.path("b"));
  const Recipe recipe = read_replay(scratch.path("b/run.replay")).header.recipe;
  EXPECT_EQ(recipe.level, scratch.path("b/maps/w.ldtk#Two"));
  EXPECT_EQ(recipe.tuning, scratch.path("b/hero"));
}

TEST_F(ReplayFile, WithoutAProjectStoresPathsFromItselfSoItsPlaceChangesNoByte) {
  Replay run = random_run(1);
  for (const std::string folder : {"one", "another/one"}) {
    run.header.recipe.level = scratch.path(folder + "/maps/a.toml");
    write_replay(scratch.path(folder + "/tests/run.replay"), run);
    EXPECT_EQ(read_replay(scratch.path(folder + "/tests/run.replay")).header.recipe.level,
              run.header.recipe.level);
  }
  EXPECT_EQ(read_file(scratch.path("one/tests/run.replay")),
            read_file(scratch.path("another/one/tests/run.replay")));
}

TEST_F(ReplayFile, InALinkedFolderStillFindsItsLevel) {
  Replay run = random_run(1);
  run.header.recipe.level = scratch.write("a.toml", "");
  fs::create_directories(scratch.path("far/away"));
  fs::create_directory_symlink("far/away", scratch.path("link"));
  write_replay(scratch.path("link/run.replay"), run);
  for (const char* name : {"link/run.replay", "far/away/run.replay"}) {
    EXPECT_TRUE(fs::exists(read_replay(scratch.path(name)).header.recipe.level)) << name;
  }
}

using LiveRecording = ReplayFile;

TEST_F(LiveRecording, LosesLessThanASecondInACrash) {
  const Replay run = random_run(179);
  Journal journal(path, run.header, run.trace.fields, run.trace.row(0));
  append_run(journal, run);
  const std::string part = path + ".part";
  EXPECT_TRUE(says(error_from([&] { return read_replay(part); }), {part, "`recover`"}));

  const Recovery recovery = recover_replay(part, path);
  EXPECT_EQ(recovery.ticks, 120);
  EXPECT_FALSE(recovery.was_whole);
  EXPECT_TRUE(have_same_ticks(read_replay(path), random_run(120)));
  EXPECT_TRUE(recover_replay(path, path).was_whole);
}

TEST_F(LiveRecording, RefusesATickAfterItsEnd) {
  const Replay run = random_run(10);
  Journal journal(path, run.header, run.trace.fields, run.trace.row(0));
  append_run(journal, run);
  journal.finish();
  EXPECT_TRUE(says(error_from([&] { journal.append({}, run.trace.row(0)); }), {path, "finished"}));
  EXPECT_TRUE(have_same_ticks(read_replay(path), run));
}

TEST_F(LiveRecording, CanBeFinishedAgainAfterAFailure) {
  const Replay run = random_run(10);
  Journal journal(path, run.header, run.trace.fields, run.trace.row(0));
  append_run(journal, run);
  fs::create_directory(path);
  EXPECT_THROW(journal.finish(), Error);
  fs::remove(path);
  journal.finish();
  EXPECT_TRUE(have_same_ticks(read_replay(path), run));
}

TEST_F(LiveRecording, NeverOverwritesWhatACrashLeft) {
  const std::string part = scratch.write("run.replay.part", "precious");
  const Replay run = random_run(0);
  EXPECT_TRUE(says(
      error_from([&] { return Journal(path, run.header, run.trace.fields, run.trace.row(0)); }),
      {part, "`recover`"}));
  EXPECT_EQ(read_file(part), "precious");
}

TEST_F(LiveRecording, AbandonedIsRecoveredToAnotherFolderWithItsPaths) {
  Replay run = random_run(70);
  run.header.recipe.level = scratch.path("maps/a.toml");
  {
    Journal journal(scratch.path("new/a.replay"), run.header, run.trace.fields, run.trace.row(0));
    append_run(journal, run);
  }
  recover_replay(scratch.path("new/a.replay.part"), path);
  EXPECT_TRUE(have_same_ticks(read_replay(path), run));
  EXPECT_EQ(read_replay(path).header.recipe.level, run.header.recipe.level);
}

TEST(Controls, AreTranslatedByNameAndMissingOnesMatterOnlyIfUsed) {
  const Controls from{{"left", "dash", "jump"}, {"x", "y"}};
  const Controls to{{"jump", "up", "left"}, {"y"}};
  std::vector<Input> inputs{{0b001, {0, 25}}, {0b100}};
  translate_inputs(inputs, from, to, "a.replay");
  EXPECT_EQ(inputs, (std::vector<Input>{{0b100, {25}}, {0b001}}));
  const auto refusal = [&](Input input) {
    return error_from([&] { translate_inputs({&input, 1}, from, to, "a.replay"); });
  };
  EXPECT_TRUE(says(refusal({0b010}), {"a.replay", "button 'dash'"}));
  EXPECT_TRUE(says(refusal({0, {1}}), {"a.replay", "axis 'x'"}));
}

}  // namespace
}  // namespace surefoot::testing
