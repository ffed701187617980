// What `watch` does, without its window.

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

#include "support/lander.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/viewer/commands.hpp"
#include "viewer/watch/model.hpp"
#include "viewer/watch/run.hpp"

namespace surefoot::testing {
namespace {

using ::testing::IsSubstring;
using viewer::watch::Tick;
using viewer::watch::WatchModel;

constexpr Tick kHour = 216'000;

struct Census {
  int alive = 0;
  int most_alive = 0;
  std::uint64_t ticks = 0;
};

Census& census() {
  static Census counts;
  return counts;
}

/// Rolls `speed` px a tick while `right` is held. It rings at each 100 px, finishes at 1,000 and
/// dies on stopping beyond 5,000. It throws at a speed of 13, and a speed of 14 gives NaN.
class Cart {
 public:
  explicit Cart(const Setup& setup) : speed_(setup.params.at("speed")) {
    census().most_alive = std::max(census().most_alive, ++census().alive);
  }
  Cart(const Cart&) = delete;
  Cart& operator=(const Cart&) = delete;
  ~Cart() { --census().alive; }

  static GameInfo info() {
    return {.name = "cart",
            .buttons = {"right"},
            .params = {{.key = "speed", .initial = 2, .min = 0, .max = 100},
                       {.key = "paint", .initial = 0, .min = 0, .max = 9}},
            .roles = {.x = "x", .y = "y", .dead = "dead", .finished = "finished"}};
  }

  void step(Input input) {
    ++census().ticks;
    if (!input.held(0)) {
      state.rang = false;
      state.dead = state.x > 5000;
      return;
    }
    if (speed_ == 13) throw Error("the axle broke");
    state.rang = std::floor((state.x + speed_) / 100) > std::floor(state.x / 100);
    state.x += speed_ == 14 ? std::nan("") : speed_;
  }

  void observe(Fields& fields) const {
    static constexpr std::array<std::string_view, 1> kEvents{"ring"};
    fields("x", state.x);
    fields("y", 0.0);
    fields("dead", state.dead);
    fields("finished", state.x >= 1000);
    fields.set("events", state.rang ? 1 : 0, kEvents);
  }

  void draw_level(Drawing& drawing) const { drawing.line(Look::kSolid, {{0, 0}, {1000, 0}}); }
  void draw(Drawing& drawing) const {
    drawing.rect(Look::kCharacter, Rect::sized(state.x, -8, 8, 8));
  }

  struct State {
    double x = 0;
    bool rang = false;
    bool dead = false;
  } state;

 private:
  double speed_;
};

class CartWithSnapshots : public Cart {
 public:
  using Cart::Cart;
  [[nodiscard]] State save() const { return state; }
  void restore(const State& saved) { state = saved; }
};

Recipe with(std::string_view setting) { return {.settings = {parse_setting(setting, "--set")}}; }

/// Runs with and without snapshots.
class Watching : public ::testing::TestWithParam<bool> {
 protected:
  void SetUp() override { census() = {}; }
  void TearDown() override { EXPECT_LE(census().most_alive, 1); }

  std::string record(const std::string& name, const std::string& script) {
    const std::string replay = folder.path(name + ".replay");
    const Outcome outcome =
        run_cli(game, {"record", folder.write(name + ".inputs", script), "-o", replay});
    EXPECT_EQ(outcome.exit, 0) << outcome.err;
    return replay;
  }

  /// Gives it all the time that it wants.
  static Verdict settle(WatchModel& model) {
    for (int pass = 0; pass < 2; ++pass) model.work([] { return true; });
    EXPECT_TRUE(model.rerun().done());
    return model.rerun().result().verdict;
  }

  /// A frame with time for about `ticks`. Returns how many were simulated.
  static Tick frame(WatchModel& model, Tick ticks) {
    const Tick before = census().ticks;
    model.work([&] { return census().ticks < before + ticks; });
    return census().ticks - before;
  }

  static double drawn_x(const WatchModel& model) {
    return model.rerun().picture().figures.at(0).points.at(0).x;
  }

  void set_speed(WatchModel& model, double speed) const {
    model.editor().set(*find_param(game.info, "speed"), speed);
  }

  GameType game = GetParam() ? game_type<CartWithSnapshots>() : game_type<Cart>();
  Scratch folder;
  Warnings warnings;
};

INSTANTIATE_TEST_SUITE_P(Snapshots, Watching, ::testing::Bool(),
                         ::testing::PrintToStringParamName());

TEST_P(Watching, EachRetuneGetsItsVerdictInOneFrame) {
  WatchModel model(game, record("run", "10\n600 right\n10\n"), {}, warnings);
  const auto verdict_at = [&](double speed) {
    set_speed(model, speed);
    model.work([] { return true; });
    EXPECT_TRUE(model.rerun().done());
    return model.rerun().result().verdict;
  };
  EXPECT_EQ(verdict_at(2), Verdict::kIdentical);
  EXPECT_EQ(verdict_at(3), Verdict::kDrifted);
  EXPECT_EQ(model.cause(), "x differs at tick 11");
  EXPECT_EQ(model.rerun().run().path.back().x, 1800);
  EXPECT_EQ(model.recording().run.path.back().x, 1200);
  EXPECT_EQ(verdict_at(1), Verdict::kBroken);
  EXPECT_EQ(model.cause(), "no longer finishes");
  EXPECT_EQ(verdict_at(10), Verdict::kBroken);
  EXPECT_EQ(model.cause(), "now dies at tick 611");
  EXPECT_EQ(verdict_at(14), Verdict::kBroken);
  EXPECT_EQ(model.cause(), "x is NaN at tick 11");
  EXPECT_EQ(verdict_at(13), Verdict::kError);
  EXPECT_EQ(model.cause(), "the axle broke");

  model.restore_recorded();
  EXPECT_EQ(settle(model), Verdict::kIdentical);
  EXPECT_FALSE(model.retuned());
}

TEST_P(Watching, TheExpectLinesOfTheScriptBesideItCount) {
  const std::string replay = record("run", "50 right\nexpect x <= 100\nexpect never x > 400\n");
  {
    WatchModel model(game, replay, with("speed=3"), warnings);
    EXPECT_EQ(settle(model), Verdict::kBroken);
    EXPECT_EQ(model.cause(), "expect x <= 100 failed at tick 50: x is 150");
    EXPECT_EQ(warnings, Warnings{});
  }

  folder.write("run.inputs", "40 right\nexpect x <= 100\nexpect never x > 400\n");
  WatchModel model(game, replay, with("speed=3"), warnings);
  EXPECT_EQ(settle(model), Verdict::kDrifted);
  set_speed(model, 9);
  EXPECT_EQ(settle(model), Verdict::kBroken);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "its inputs aren't the replay's", warnings[0]);
}

TEST_P(Watching, ABadScriptIsOnlyAWarning) {
  const std::string replay = record("run", "50 right\n");
  folder.write("run.inputs", "50 right\nexpect altitude > 3\n");
  WatchModel model(game, replay, {}, warnings);
  EXPECT_EQ(settle(model), Verdict::kIdentical);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "run.inputs:2", warnings[0]);
}

TEST_P(Watching, NeedsNoFileButTheReplay) {
  const std::string level = folder.write("level.txt", "a level");
  const std::string tuning = folder.write("tuning.toml", "speed = 5\n");
  const std::string replay = record("run", "level level.txt\ntuning tuning.toml\n20 right\n");
  folder.write("tuning.toml", "speed = 6\n");
  for (const std::string& gone : {level, tuning, folder.path("run.inputs")}) {
    std::filesystem::remove(gone);
    WatchModel model(game, replay, with("paint=1"), warnings);
    EXPECT_EQ(settle(model), Verdict::kIdentical);
    EXPECT_EQ(model.setup().params, (Params{{"paint", 1}, {"speed", 5}}));
    EXPECT_EQ(model.setup().level, "a level");
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "--spawn: needs the level", error_from([&] {
                        return WatchModel(game, replay, {.spawn = Vec2{1, 2}}, warnings);
                      }));
}

TEST_P(Watching, OverridesAreTheFirstRetune) {
  const std::string replay = record("run", "set paint=4\n20 right\n");
  const Recipe overrides{.tuning = folder.write("fast.toml", "speed = 7\npaint = 1\n"), .seed = 9};
  WatchModel model(game, replay, overrides, warnings);
  EXPECT_EQ(settle(model), Verdict::kDrifted);
  EXPECT_EQ(model.setup().params, (Params{{"paint", 4}, {"speed", 7}}));
  EXPECT_EQ(SetupLoader(game).load(model.recipe(), folder.path()).setup, model.setup());
  EXPECT_EQ(model.setup().seed, 9);
}

TEST_P(Watching, ASlowGameCatchesUpASliceAtATime) {
  WatchModel model(game, record("run", "2000 right\n"), with("speed=1"), warnings);
  model.transport().seek(700);
  double progress = 0;
  for (int frames = 0; !model.rerun().done(); ++frames) {
    ASSERT_LT(frames, 201);
    ASSERT_LE(frame(model, 10), 21);
    ASSERT_GT(model.rerun().progress(), progress);
    progress = model.rerun().progress();
  }
  EXPECT_EQ(model.rerun().result().verdict, Verdict::kDrifted);
  EXPECT_EQ(drawn_x(model), 700);
}

TEST_P(Watching, SeekingDuringTheRerunChangesNeitherPictureNorVerdict) {
  WatchModel model(game, record("run", "3000 right\n"), {}, warnings);
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same run every time.
  for (int seek = 0; seek < 200; ++seek) {
    const Tick tick = random() % (seek * 15 + 1);
    model.transport().seek(tick);
    if (random() % 2 == 0) model.transport().toggle();
    frame(model, random() % 40);
    if (seek % 3 == 0) continue;
    while (!model.rerun().shows(tick)) frame(model, 9);
    ASSERT_EQ(drawn_x(model), 2 * tick);
  }
  model.transport().pause();
  EXPECT_EQ(settle(model), Verdict::kIdentical);
}

TEST_P(Watching, SeeksAnywhereInAnHour) {
  WatchModel model(game, record("run", "216000 right\n"), {}, warnings);
  settle(model);
  for (const Tick tick : {kHour, Tick{1}, kHour / 2 + 77, kHour / 2 + 76, kHour - 1}) {
    model.transport().seek(tick);
    Tick spent = 0;
    while (!model.rerun().shows(tick)) spent += frame(model, 1000);
    EXPECT_EQ(drawn_x(model), 2 * tick);
    EXPECT_LE(spent, GetParam() ? kHour / 1000 : tick);
  }
}

TEST_P(Watching, PlayingCostsATickForATick) {
  WatchModel model(game, record("run", "500 right\n"), {}, warnings);
  settle(model);
  model.transport().toggle();
  for (int second = 1; second <= 4; ++second) {
    for (int i = 0; i < 2; ++i) model.transport().advance(viewer::Time{500});
    EXPECT_LE(frame(model, 1000), 60);
    EXPECT_EQ(drawn_x(model), 120 * second);
  }
}

TEST_P(Watching, JumpsFromOneFirstDivergenceToTheNext) {
  WatchModel model(game, record("run", "30\n70 right\n"), with("speed=3"), warnings);
  model.add_ghost(record("same", "30\n70 right\n"));
  model.add_ghost(record("longer", "30\n90 right\n"));
  model.add_ghost(record("early", "9\n91 right\n"));
  settle(model);
  EXPECT_EQ(model.transport().last(), 120);
  model.transport().seek(50);
  for (const Tick expected : {10, 31, 101, 10}) {
    model.go_to_divergence();
    EXPECT_EQ(model.transport().tick(), expected);
  }

  model.transport().seek(120);
  EXPECT_EQ(model.inputs_so_far().size(), 100);
  model.transport().seek(31);
  EXPECT_EQ(model.inputs_so_far().size(), 31);
  const auto fields =
      viewer::watch::pair_fields(model.recording().run.trace, model.rerun().run().trace, 31);
  ASSERT_EQ(fields.size(), 5);
  EXPECT_EQ(fields[0].recorded, "2");
  EXPECT_EQ(fields[0].other, "3");
  EXPECT_TRUE(fields[0].differs);
  EXPECT_FALSE(fields[1].differs);
}

TEST_P(Watching, StepsThroughTheEventsOfBothRuns) {
  WatchModel model(game, record("run", "90 right\n"), with("speed=2.5"), warnings);
  settle(model);
  for (const Tick expected : {40, 50, 80, 80}) {
    model.go_to_next_event();
    EXPECT_EQ(model.transport().tick(), expected);
  }
  for (const Tick expected : {50, 40, 40}) {
    model.go_to_previous_event();
    EXPECT_EQ(model.transport().tick(), expected);
  }
}

TEST_P(Watching, RefusesBadInputBeforeItOpensAWindow) {
  const std::string replay = record("run", "1\n");
  const auto refusal = [&](const GameType& type, const std::vector<std::string>& words) {
    const Outcome outcome = run_cli(type, words, viewer_commands());
    EXPECT_EQ(outcome.exit, 2);
    return outcome.err;
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "Draws", refusal(game_type<Lander>(), {"watch", replay}));
  EXPECT_PRED_FORMAT2(IsSubstring, "did you mean 'speed'",
                      refusal(game, {"watch", replay, "--set", "sped=1"}));
  EXPECT_PRED_FORMAT2(IsSubstring, "junk.replay",
                      refusal(game, {"watch", replay, folder.write("junk.replay", "junk")}));
}

}  // namespace
}  // namespace surefoot::testing
