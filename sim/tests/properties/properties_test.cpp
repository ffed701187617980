// Random input in random rooms with random tunings. RC_PARAMS sets another seed or a longer run.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <cstdlib>

#include "properties/trial.hpp"
#include "properties/twins.hpp"
#include "sim/tick/tick.hpp"

namespace surefoot::testing {

// RapidCheck finds this by name, to print a failure.
void showValue(const Recipe& recipe, std::ostream& out) { out << describe(make_trial(recipe)); }

namespace {

constexpr double kMaxDepth = 0.05;
constexpr double kAgreement = 1e-6;

rc::Gen<Recipe> recipes() {
  const auto seed =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  const auto up_to = [&](int most) {
    return rc::gen::resize(most, rc::gen::container<std::vector<std::uint64_t>>(seed));
  };
  return rc::gen::construct<Recipe>(seed, up_to(24), up_to(40), up_to(100));
}

/// The numbers of a state, by their bits. Its bytes won't do, since it has padding.
auto bits_of(const State& s) {
  const auto bits = [](Vec2 v) { return std::bit_cast<std::array<std::uint64_t, 2>>(v); };
  const auto wave = [&](const Wave& w) {
    return std::tuple(bits(w.position), w.ticks_left, w.direction);
  };
  const Body& b = s.body;
  return std::tuple(
      bits(b.position), bits(b.velocity), bits({b.inherited_vx, b.floor_slope}), bits(s.damping),
      b.floor, s.tick, s.broken,
      std::array{b.on_floor, b.on_ceiling, s.climbing, s.leaving_ladder, s.release_due, s.dead,
                 s.finished},
      std::array<std::int64_t, 15>{b.wall_side, s.buttons, s.coyote_ticks, s.buffer_ticks,
                                   s.wall_lock_ticks, s.hurt_ticks, s.attack_ticks,
                                   s.footstep_ticks, s.air_jumps_used, s.health, s.events, s.facing,
                                   static_cast<int>(s.animation), s.waves_flying, s.hazards_broken},
      std::array{wave(s.waves[0]), wave(s.waves[1]), wave(s.waves[2]), wave(s.waves[3])});
}

/// One tick as it was played.
struct Step {
  State before;
  Input input;
  State after;
};

[[noreturn]] void fail(const std::string& what, const Step& step) {
  RC_FAIL(fmt::format("{}\nfrom {}\n  to {}\nwith buttons {:06b}, axes {}, {}", what,
                      describe(step.before), describe(step.after), step.input.buttons,
                      step.input.axes[0], step.input.axes[1]));
}

void expect_same_bits(const State& found, const Step& step) {
  if (bits_of(found) != bits_of(step.after)) fail("other bits: " + describe(found), step);
}

State step_from(Simulator& game, const State& state, Input input) {
  game.restore(state);
  game.step(input);
  return game.save();
}

bool agree(const State& a, const State& b, double tick_rate) {
  const auto near = [](Vec2 gap) { return dot(gap, gap) <= kAgreement * kAgreement; };
  return near(a.body.position - b.body.position) &&
         near((a.body.velocity - b.body.velocity) * (1 / tick_rate)) &&
         a.body.on_floor == b.body.on_floor && a.climbing == b.climbing && a.dead == b.dead;
}

/// Whether a start that is off by far less than the agreement asked for makes `play` end as `other`
/// does. Then the tick is on a knife's edge, like a body dropped on a spike: both ends are right.
bool is_tie(const State& before, const State& other, double tick_rate, const auto& play) {
  for (const double nudge : {kAgreement / 1e6, kAgreement / 1000, kAgreement / 10}) {
    for (const Vec2 way :
         {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      State nudged = before;
      nudged.body.position += way * nudge;
      if (agree(play(nudged), other, tick_rate)) return true;
    }
  }
  return false;
}

class Properties : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { setenv("RC_PARAMS", "seed=1 max_success=1500", 0); }

  void check(const std::function<void(const Recipe&)>& property) {
    const rc::Gen<Recipe> generator = recipes();
    ASSERT_TRUE(rc::check([&] { property(*generator); }));
    fmt::print("{} ticks, {} ties\n", ticks_, ties_);
    EXPECT_LE(ties_ * 100'000, ticks_) << "Ties excuse too much.";
  }

  /// Starts again after a death, so that every tick is a living one's.
  void play(const Trial& trial, const auto& watch) {
    Simulator game = start(trial.level, trial.params);
    const State spawned = game.save();
    for (const Input input : trial.inputs) {
      const State before = game.save();
      game.step(input);
      ++ticks_;
      watch(Step{before, input, game.save()});
      if (game.save().dead) game.restore(spawned);
    }
  }

  /// `twin` plays one tick from a state of the trial, and answers in the trial's coordinates.
  void expect_agreement(const Trial& trial, const auto& twin) {
    Simulator original = start(trial.level, trial.params);
    play(trial, [&](const Step& step) {
      const auto play_twin = [&](const State& from) { return twin(from, step.input); };
      const auto play_original = [&](const State& from) {
        return step_from(original, from, step.input);
      };
      const State found = play_twin(step.before);
      if (agree(found, step.after, trial.tick_rate)) return;
      if (!is_tie(step.before, found, trial.tick_rate, play_original) &&
          !is_tie(step.before, step.after, trial.tick_rate, play_twin)) {
        fail("the twin ends at " + describe(found), step);
      }
      ++ties_;
    });
  }

 private:
  std::uint64_t ticks_ = 0;
  std::uint64_t ties_ = 0;
};

TEST_F(Properties, TheBodyStaysFiniteInTheRoomAndOutOfSolids) {
  check([&](const Recipe& recipe) {
    const Trial trial = make_trial(recipe);
    play(trial, [&](const Step& step) {
      const State& state = step.after;
      const Body& body = state.body;
      const Vec2 sum = body.position + body.velocity + state.damping;
      if (!std::isfinite(sum.x + sum.y + body.inherited_vx + body.floor_slope)) {
        fail("not finite", step);
      }
      const Vec2 centre = body.position - Vec2{0, trial.figure.height / 2};
      if (!contains(trial.room, Rect::spanning(centre, centre))) fail("out of the room", step);
      if (state.dead) return;
      const double seconds = static_cast<double>(state.tick) / trial.tick_rate;
      for (const Solid& solid : trial.level.solids) {
        const Vec2 feet = body.position - offset_after(solid, seconds);
        if (!solid.one_way && sinks_into(trial.figure, feet, solid.shape, kMaxDepth)) {
          fail(fmt::format("inside solid {}", &solid - trial.level.solids.data()), step);
        }
      }
    });
  });
}

TEST_F(Properties, RewindingToAnyTickGivesTheSameBits) {
  check([&](const Recipe& recipe) {
    const Trial trial = make_trial(recipe);
    std::vector<Step> steps;
    steps.reserve(trial.inputs.size());
    play(trial, [&](const Step& step) { steps.push_back(step); });

    // Stretch by stretch from the end, so that what the game has cached is from the future.
    Simulator game = start(trial.level, trial.params);
    Dice dice(recipe.basics);
    for (std::size_t end = steps.size(); end > 0;) {
      const std::size_t begin = end - 1 - dice.below(std::min<std::size_t>(end, 40));
      game.restore(steps[begin].before);
      for (std::size_t i = begin; i < end && !game.save().dead; ++i) {
        game.step(steps[i].input);
        expect_same_bits(game.save(), steps[i]);
      }
      end = begin;
    }
  });
}

TEST_F(Properties, EarlyOutsAndTheCacheChangeNoBit) {
  check([&](const Recipe& recipe) {
    const Trial trial = make_trial(recipe);
    World world(trial.params, encode_level(trial.level), Dice(recipe.basics).among({0, 0, 7, 1e7}));
    world.rules.slide.early_outs = false;
    world.rules.slide.repeats = false;
    world.rules.always_busy = true;
    play(trial, [&](const Step& step) {
      State state = step.before;
      world.geometry.set_tick(++state.tick);
      world.scene.forget();
      tick(state, step.input, world);
      expect_same_bits(state, step);
    });
  });
}

TEST_F(Properties, ATickIsTheSameInAMirror) {
  check([&](const Recipe& recipe) {
    Trial trial = make_trial(recipe);
    trial.level = made_still(trial.level);
    Simulator twin = start(mirrored(trial.level), trial.params);
    expect_agreement(trial, [&](const State& from, Input input) {
      return mirrored(step_from(twin, mirrored(from), mirrored(input)));
    });
  });
}

TEST_F(Properties, ATickIsTheSameWhenSolidsAreCutIntoPieces) {
  check([&](const Recipe& recipe) {
    Trial trial = make_trial(recipe);
    trial.level = made_still(trial.level);
    Simulator twin = start(cut_up(trial.level, Dice(recipe.basics)), trial.params);
    expect_agreement(trial,
                     [&](const State& from, Input input) { return step_from(twin, from, input); });
  });
}

}  // namespace
}  // namespace surefoot::testing
