// `play` and `watch`, without their window, on a game that is described at run time.
#include "support/runtime_game.hpp"

#include <gtest/gtest.h>

#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "viewer/play/model.hpp"
#include "viewer/watch/model.hpp"

namespace surefoot::testing {
namespace {

/// Runs with and without snapshots. The game refuses a second session.
class RuntimeViewer : public ::testing::TestWithParam<bool> {
 protected:
  std::string record(const std::string& inputs) {
    const std::string script = files.write("run.inputs", "level gap.level\n" + inputs);
    EXPECT_EQ(run_cli(game, {"record", script, "-o", replay}).exit, 0);
    return replay;
  }

  static double drawn_x(const viewer::watch::WatchModel& model) {
    return model.rerun().picture().figures.at(0).points.at(0).x + 4;
  }

  std::shared_ptr<RuntimeEngine> engine = std::make_shared<RuntimeEngine>("elf", GetParam());
  GameType game = game_of(engine);
  Scratch files;
  std::string level = files.write(
      "gap.level", "spawn 0 0 solid -99999 0 200 9 solid 280 0 900 9 goal 400 -50 450 1");
  std::string replay = files.path("run.replay");
  Warnings warnings;
};

INSTANTIATE_TEST_SUITE_P(Snapshots, RuntimeViewer, ::testing::Bool(),
                         ::testing::PrintToStringParamName());

TEST_P(RuntimeViewer, PlayRecordsWhatIsHeldWhileItForecastsJumps) {
  using viewer::Time;
  const Prepared prepared = SetupLoader(game).load({.level = level}, files.path());
  viewer::PlayModel model(game, {prepared.setup, prepared.recipe, files.path(), {}, replay},
                          Time{0});

  // A jump of 12 rises 12 + 11 + ... + 1 = 78 px, and lands on its 25th tick.
  const std::vector<Vec2> arc = model.arcs().full;
  ASSERT_EQ(arc.size(), GetParam() ? 26 : 0);
  if (GetParam()) {
    EXPECT_EQ(arc[12], (Vec2{0, -78}));
  }

  // Half a second is 30 ticks, at 4 px each.
  const std::string east = model.bindings().at(1).keys.front();
  model.advance(std::vector<viewer::KeyEvent>{{Time{0}, east, true}}, Time{0});
  for (Time now{50}; now <= Time{500}; now += Time{50}) {
    model.advance({}, now);
    static_cast<void>(model.arcs());
  }
  EXPECT_EQ(model.take()->pose().feet, (Vec2{120, 0}));

  // A retune starts a new take, in which the key is still held.
  model.editor().set(*find_param(game.info, "elf.speed"), 5);
  model.follow_editor(false, Time{500});
  model.advance({}, Time{1000});
  EXPECT_EQ(model.take()->pose().feet, (Vec2{150, 0}));
  model.finish(Time{1000});
  ASSERT_EQ(model.takes().kept().size(), 2);
  EXPECT_EQ(read_replay(model.takes().kept()[0].path).trace.at(30, 0), 120);
  EXPECT_EQ(read_replay(replay).trace.at(30, 0), 150);
}

TEST_P(RuntimeViewer, WatchJudgesEachRetuneInOneSession) {
  viewer::watch::WatchModel model(game, record("45 elf_east\n5 elf_east elf_hop\n60 elf_east\n"),
                                  {}, warnings);
  engine->traffic.sessions = 0;
  const auto verdict_at = [&](double jump) {
    model.editor().set(*find_param(game.info, "elf.jump"), jump);
    model.work([] { return true; });
    EXPECT_TRUE(model.rerun().done());
    return model.rerun().result().verdict;
  };
  // A jump of J covers 4 * (2J + 1) px. This one starts at x = 180, and must reach 280.
  EXPECT_EQ(verdict_at(12), Verdict::kIdentical);
  EXPECT_EQ(verdict_at(13), Verdict::kDrifted);
  EXPECT_EQ(verdict_at(11), Verdict::kBroken);
  EXPECT_EQ(verdict_at(12), Verdict::kIdentical);
  EXPECT_EQ(engine->traffic.sessions, 1);
}

TEST_P(RuntimeViewer, WatchSeeksBothWaysAndKeepsFewSnapshots) {
  viewer::watch::WatchModel model(game, record("6400 elf_west\n"), {}, warnings);
  for (std::uint64_t seek = 1; seek <= 300; ++seek) {
    const std::uint64_t tick = seek * 7919 % (20 * seek);
    model.transport().seek(tick);
    for (int frame = 0; !model.rerun().shows(tick); ++frame) {
      ASSERT_LT(frame, 10'000);
      model.work([batches = 0]() mutable { return ++batches < 5; });
    }
    ASSERT_EQ(drawn_x(model), -4.0 * static_cast<double>(tick));
  }
  model.work([] { return true; });
  EXPECT_EQ(model.rerun().result().verdict, Verdict::kIdentical);
  // One at every 64th tick from 0 to 6400, two bookmarks, and one that is about to be released.
  EXPECT_LE(engine->traffic.most_snapshots, GetParam() ? 101 + 3 : 0);
}

}  // namespace
}  // namespace surefoot::testing
