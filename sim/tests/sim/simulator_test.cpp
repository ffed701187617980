#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <numbers>
#include <random>

#include "sim/exact_math.hpp"
#include "support/playtest.hpp"
#include "support/scratch.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

// Box2D calls malloc directly, but only for a tree query that is 256 levels deep.
void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace surefoot::testing {
namespace {

// A closed room, wider than the candidate cache, with something of every kind that doesn't kill.
Level room() {
  return {.spawn = Vec2{100, 400},
          .solids = {block(0, 400, 1200, 16), block(-16, -400, 16, 816), block(1200, -400, 16, 816),
                     block(0, -416, 1200, 16), polygon({{300, 400}, {400, 350}, {460, 400}}),
                     one_way(block(500, 330, 90, 8)),
                     moving(one_way(block(700, 390, 64, 8)), {120, -150}, 70)},
          .ladders = {Rect::sized(200, 250, 16, 150)},
          .hazards = {{Shape::of(Rect::sized(1000, 390, 16, 10)), 1, true}}};
}

std::vector<Input> random_play(std::size_t ticks) {
  std::mt19937 random(7);
  std::vector<Input> inputs;
  while (inputs.size() < ticks) {
    const Input input{static_cast<std::uint32_t>(random() % 64)};
    inputs.insert(inputs.end(), 1 + random() % 40, input);
  }
  return inputs;
}

bool same_bits(const std::vector<double>& a, const std::vector<double>& b) {
  return std::memcmp(a.data(), b.data(), a.size() * sizeof(double)) == 0;
}

void expect_body_at_feet(Simulator& game) {
  const b2Vec2 at = game.character().GetPosition();
  const Vec2 feet = game.save().body.position;
  ASSERT_NEAR(at.x * Simulator::kPixelsPerMetre, feet.x, 0.01) << game.save().tick;
  ASSERT_NEAR(at.y * Simulator::kPixelsPerMetre, feet.y, 0.01) << game.save().tick;
}

TEST(Bodies, BothWaysGiveTheSameBitsAndFollowTheTrace) {
  for (const char* preset : {"forgiving", "designed", "lerp"}) {
    const surefoot::Setup setup = make_setup(room(), preset, {"health.max=1000"});
    Simulator stepped(setup, BodySync::kStepped);
    Simulator on_demand(setup);
    Simulator never_asked(setup);
    for (const Input input : random_play(3000)) {
      for (Simulator* game : {&stepped, &on_demand, &never_asked}) game->step(input);
      ASSERT_TRUE(same_bits(observe(stepped), observe(never_asked)));
      ASSERT_TRUE(same_bits(observe(on_demand), observe(never_asked)));
      ASSERT_NO_FATAL_FAILURE(expect_body_at_feet(stepped));
      ASSERT_NO_FATAL_FAILURE(expect_body_at_feet(on_demand));
    }
    EXPECT_EQ(stepped.character().GetType(), b2_kinematicBody);
  }
}

TEST(Rewind, ToEachTickPlaysOnWithTheSameBits) {
  const std::vector<Input> inputs = random_play(400);
  for (const char* shape : {"body.shape=box", "body.shape=capsule"}) {
    for (const char* preset : {"forgiving", "designed", "smooth-damp"}) {
      Level level = room();
      level.spawn = Vec2{730, 390};  // On the moving platform.
      Simulator game(make_setup(level, preset, {shape, "health.max=1000"}));
      std::vector<State> before;
      std::vector<std::vector<double>> after;
      for (const Input input : inputs) {
        before.push_back(game.save());
        game.step(input);
        after.push_back(observe(game));
      }
      for (std::size_t from = 0; from < inputs.size(); ++from) {
        game.restore(before[from]);
        for (std::size_t tick = from; tick < inputs.size(); ++tick) {
          game.step(inputs[tick]);
          ASSERT_TRUE(same_bits(observe(game), after[tick]))
              << preset << ", " << shape << ": tick " << tick + 1 << " from " << from;
        }
      }
    }
  }
}

TEST(Bodies, KeepUpBeyondTheMoveThatAStepAllows) {
  const Level well{.spawn = Vec2{100, -20000}, .solids = {block(0, 4100, 200, 1)}};
  Simulator game(make_setup(well, "instant"), BodySync::kStepped);
  double fastest = 0;
  for (int tick = 0; tick < 500; ++tick) {
    game.step({});
    fastest = std::max(fastest, game.save().body.velocity.y);
    ASSERT_NO_FATAL_FAILURE(expect_body_at_feet(game));
  }
  EXPECT_GT(fastest / 60 / Simulator::kPixelsPerMetre, b2_maxTranslation);
}

TEST(Bodies, APlatformIsAKinematicBodyOnItsPath) {
  const Level level{.spawn = Vec2{0, 0},
                    .solids = {block(-50, 0, 100, 9), moving(block(200, 0, 64, 8), {0, -64}, 60)}};
  for (const BodySync sync : {BodySync::kOnDemand, BodySync::kStepped}) {
    Simulator game(make_setup(level), sync);
    for (int tick = 0; tick < 96; ++tick) game.step({});
    const b2Body& newest = *game.world().GetBodyList();
    EXPECT_EQ(newest.GetType(), b2_kinematicBody);
    EXPECT_NEAR(newest.GetPosition().y * Simulator::kPixelsPerMetre, -32, 0.01);
  }
}

TEST(Bodies, ASteppedCharacterPushesACrateAndDoesNotFeelIt) {
  const Level flat{.spawn = Vec2{0, 0}, .solids = {block(-100, 0, 2000, 64)}};
  Simulator game(make_setup(flat, "instant", {"run.max_speed=60"}), BodySync::kStepped);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = {1, -0.26F};
  b2PolygonShape shape;
  shape.SetAsBox(0.25F, 0.25F);
  b2Body* crate = game.world().CreateBody(&definition);
  crate->CreateFixture(&shape, 1);
  for (int tick = 0; tick < 128; ++tick) game.step(keys("right"));
  EXPECT_EQ(game.save().body.position.x, 128);
  EXPECT_NEAR(crate->GetPosition().x * Simulator::kPixelsPerMetre, 128 + 8 + 8, 2);
}

TEST(Tick, AllocatesNothing) {
  const std::vector<Input> inputs = random_play(20'000);
  for (const char* shape : {"body.shape=box", "body.shape=capsule"}) {
    const std::size_t at_first = allocations;
    Simulator game(make_setup(room(), "forgiving", {shape, "health.max=1000"}));
    std::vector<double> row = observe(game);
    const std::size_t before = allocations;
    ASSERT_GT(before, at_first);
    for (const Input input : inputs) {
      game.step(input);
      Fields fields{std::span<double>(row)};
      game.observe(fields);
    }
    EXPECT_EQ(allocations, before);
    EXPECT_FALSE(game.save().dead);
    EXPECT_GT(game.counters()[1].count, 20U) << "the cache must have been refilled";
  }
}

const Level kFlat{.spawn = Vec2{0, 400}, .solids = {block(-5000, 400, 10000, 64)}};

TEST(LandingTie, AJumpThatEndsExactlyOnTheFloorLandsATickLater) {
  for (const char* preset : {"simple", "designed"}) {
    for (const double floor : {400.0, 0.1, -77777.7, 3'999'000.0}) {
      Playtest game({.spawn = Vec2{0, floor}, .solids = {block(-99, floor, 200, 9)}}, preset);
      game.hold(1, "jump").hold_until("jump", grounded);
      EXPECT_EQ(game.tick(), 60) << preset << " at " << floor;
      EXPECT_EQ(game.y(), floor);
    }
  }
}

TEST(CoyoteTime, EndsAfterItsLastTick) {
  const auto jumps_on_air_tick = [](int tick) {
    Playtest game({.spawn = Vec2{0, 0}, .solids = {block(-50, 0, 100, 500)}});
    game.hold_until("right", airborne).wait(tick - 1).hold(1, "jump");
    return game.body().velocity.y == -420;
  };
  EXPECT_TRUE(jumps_on_air_tick(6));
  EXPECT_FALSE(jumps_on_air_tick(7));
}

TEST(JumpBuffer, EndsAfterItsLastTick) {
  Level drop = kFlat;
  drop.spawn = Vec2{0, 200};
  const int first_chance = Playtest(drop).hold_until("", grounded).tick() + 1;
  const auto jumps_if_early_by = [&](int ticks) {
    return Playtest(drop).wait(first_chance - ticks - 1).hold(20, "jump").ticks_of(Events::kJump);
  };
  EXPECT_EQ(jumps_if_early_by(6), std::vector{first_chance});
  EXPECT_TRUE(jumps_if_early_by(7).empty());
}

TEST(JumpBuffer, ABufferedTapIsAsLowAsAnyTap) {
  Playtest game(kFlat);
  game.hold(1, "jump").hold_until("", grounded);
  const int air_ticks = game.tick();
  Playtest twice(kFlat);
  twice.hold(1, "jump").wait(air_ticks - 4).hold(1, "jump").wait(60);
  EXPECT_EQ(twice.ticks_of(Events::kJump), (std::vector{1, air_ticks + 1}));
  EXPECT_EQ(twice.highest(), game.highest());
}

TEST(DesignGoals, DeriveTheSpeedsAndYieldToAValue) {
  const Params designed = make_setup(kFlat, "designed").params;
  EXPECT_EQ(designed.at("gravity.acceleration"), 544);
  EXPECT_EQ(designed.at("jump.speed"), 272);
  EXPECT_EQ(designed.at("run.max_speed"), 84);
  const Params faster = make_setup(kFlat, "designed", {"jump.speed=300"}).params;
  EXPECT_EQ(faster.at("jump.speed"), 300);
  EXPECT_EQ(faster.at("gravity.acceleration"), 544);
  EXPECT_EQ(make_setup(kFlat, "momentum", {"jump.height=40"}).params.at("jump.speed"), 280);
}

TEST(DesignGoals, ThatNoJumpCanMeetAreRefused) {
  const auto error = [](const char* preset, const std::string& setting) {
    return error_from([&] { return make_setup(kFlat, preset, {setting}); });
  };
  EXPECT_EQ(error("designed", "jump.min_height=68"), "no error");
  EXPECT_EQ(error("designed", "jump.min_height=69"),
            "test: jump.min_height = 69 is above the full jump's height of 68; lower it, or raise "
            "jump.height");
  EXPECT_NE(error("designed", "jump.height=27"), "no error");
  // 420² / (2 * 980) = 90.
  EXPECT_EQ(error("momentum", "jump.min_height=90"), "no error");
  EXPECT_NE(error("momentum", "jump.min_height=91"), "no error");
  EXPECT_NE(error("designed", "gravity.acceleration=0").find("test: jump.height needs gravity"),
            std::string::npos);
  EXPECT_EQ(error("designed", "jump.speed=100"), "no error") << "a value wins over the goals";
}

TEST(Zones, AHazardOrAGoalStopsTheCharacterForGood) {
  Level deadly = kFlat;
  deadly.hazards = {{Shape::of(Rect::sized(100, 390, 10, 10))}};
  Level finishing = kFlat;
  finishing.goals = {Rect::sized(100, 390, 10, 10)};
  // At 5 px a tick, the body's right side first passes 100 on tick 19.
  Playtest dying(deadly, "instant");
  EXPECT_EQ(dying.hold(60, "right").hold(9, "jump").ticks_of(Events::kDeath), std::vector{19});
  EXPECT_EQ(dying.body().position, (Vec2{95, 400}));
  Playtest winning(finishing, "instant");
  EXPECT_EQ(winning.hold(60, "right").hold(9, "jump").ticks_of(Events::kFinish), std::vector{19});
  EXPECT_EQ(winning.body().position, (Vec2{95, 400}));
}

TEST(Zones, TheVoidBeginsWhereTheHeadIs256BelowEverything) {
  Playtest game({.spawn = Vec2{0, 0}, .solids = {block(500, 90, 10, 10)}});
  game.hold_until("", [](const State& state) { return state.dead; });
  EXPECT_GE(game.y() - 32, 356);
  EXPECT_LT(game.history()[game.tick() - 1].body.position.y - 32, 356);
}

TEST(ExactMath, AgreesWithTheCLibrary) {
  for (int degrees = -800; degrees <= 800; degrees += 7) {
    EXPECT_NEAR(direction_of(degrees).x, std::cos(degrees * std::numbers::pi / 180), 1e-14);
    EXPECT_NEAR(direction_of(degrees).y, std::sin(degrees * std::numbers::pi / 180), 1e-14);
  }
  EXPECT_EQ(direction_of(-270), (Vec2{0, 1}));
  for (const double x : {0.0, 0.1, 1.0, 16.7}) EXPECT_NEAR(exp_of_minus(x), std::exp(-x), 1e-15);
}

}  // namespace
}  // namespace surefoot::testing
